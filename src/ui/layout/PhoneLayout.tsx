import { FileCode, LayoutGrid, SlidersHorizontal } from "lucide-react";
import type { ReactNode } from "react";
import { useView } from "../../store/view.ts";
import { Button } from "../controls/Button.tsx";
import { LessonCard } from "../lessons/LessonCard.tsx";
import { Stage } from "./Stage.tsx";
import { TextPane } from "./TextPane.tsx";
import { AnswersPane, InputsPane } from "./tabbed.ts";

const PANES = [
  { id: "answers", title: "Cluster", icon: LayoutGrid },
  { id: "inputs", title: "Knobs", icon: SlidersHorizontal },
  { id: "editor", title: "Text", icon: FileCode },
] as const;

/** The grid stays above the answers and the knobs. The editor is only hidden, so that it keeps its undo history. */
export function PhoneLayout(): ReactNode {
  const pane = useView((view) => view.pane);
  return (
    <div className="phone">
      <LessonCard />
      <div className="fill phone-split" hidden={pane === "editor"}>
        <Stage />
        {pane === "inputs" ? <InputsPane /> : <AnswersPane />}
      </div>
      <div className="fill phone-text" hidden={pane !== "editor"}>
        <TextPane />
      </div>
      <nav className="phone-panes" aria-label="Panes">
        {PANES.map(({ id, title, icon }) => (
          <Button
            key={id}
            variant="quiet"
            icon={icon}
            aria-pressed={pane === id}
            onClick={() => useView.setState({ pane: id })}
          >
            {title}
          </Button>
        ))}
      </nav>
    </div>
  );
}
