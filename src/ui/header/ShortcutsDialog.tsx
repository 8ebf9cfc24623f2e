import type { ReactNode } from "react";
import { closeDialog } from "../../store/dialogs.ts";
import { Dialog } from "../controls/Dialog.tsx";
import "./dialogs.css";

const MOD = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

const SHEET: Record<string, [action: string, ...keys: string[]][]> = {
  Anywhere: [
    ["Copy the link", `${MOD} S`],
    ["Undo", `${MOD} Z`],
    ["Redo", `${MOD} Shift Z`],
    ["Close the card", "Esc"],
    ["This sheet", "?"],
  ],
  Timeline: [
    ["Play or pause", "Space", "K"],
    ["Step back", "←", "J"],
    ["Step forward", "→", "L"],
    ["Go to the start", "Home"],
    ["Go to the end", "End"],
  ],
  Grid: [
    ["Move between nodes", "← ↑ ↓ →"],
    ["Pin a node, or explain a pod", "Enter"],
    ["Into a node's pods, and back", "P", "Esc"],
    ["Menu of the node, pod or group", "M"],
    ["Zoom", "+", "−"],
  ],
  Editor: [
    ["Complete", "Ctrl Space"],
    ["Fix the problem here", `${MOD} .`],
    ["Next problem", "F8"],
    ["Leave the editor", "Esc then Tab"],
  ],
};

export function ShortcutsDialog(): ReactNode {
  return (
    <Dialog wide title="Keyboard shortcuts" description="Single keys work outside text fields." onClose={closeDialog}>
      <div className="shortcuts">
        {Object.entries(SHEET).map(([place, rows]) => (
          <section key={place}>
            <h3>{place}</h3>
            <dl>
              {rows.map(([action, ...keys]) => (
                <div key={action}>
                  <dt>{action}</dt>
                  {keys.map((key) => (
                    <dd key={key}>
                      <kbd>{key}</kbd>
                    </dd>
                  ))}
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
