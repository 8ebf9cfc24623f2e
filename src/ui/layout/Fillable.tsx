import { Maximize2, Minimize2 } from "lucide-react";
import type { ReactNode } from "react";
import { fillWindow, type PanelName, useLayout } from "../../store/layout.ts";
import { IconButton } from "../controls/Button.tsx";

/** A panel that can fill the window. The others stay as they are under it. */
export function Fillable({ panel, children }: { panel: PanelName; children: ReactNode }): ReactNode {
  const filling = useLayout((layout) => layout.filling);
  const covered = filling !== undefined && filling !== panel;
  return (
    <div className="fillable" data-filling={filling === panel} data-covered={covered} inert={covered}>
      {children}
    </div>
  );
}

export function FillButton({ panel }: { panel: PanelName }): ReactNode {
  const fills = useLayout(({ filling }) => filling === panel);
  return (
    <IconButton
      small
      className="panel-button"
      icon={fills ? Minimize2 : Maximize2}
      label={fills ? "Show every panel" : `Fill the window with the ${panel}`}
      onClick={() => fillWindow(fills ? undefined : panel)}
    />
  );
}
