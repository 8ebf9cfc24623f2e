// An imported cluster opens on what needs attention. From there the user goes to a cause or to a fix.
import { create } from "zustand";
import { useDocument } from "./document.ts";
import { useRun } from "./run.ts";
import { showAnswers, useView } from "./view.ts";

/** The key of the concern that the Fixes panel is held to. */
export const useAim = create<{ concern: string | undefined }>(() => ({ concern: undefined }));

export function findFixFor(concern: string): void {
  showAnswers("fixes");
  useAim.setState({ concern });
}

/** Whoever chooses a decision wants its reasons. */
export function leaveAttention(): void {
  if (useView.getState().answerPanel === "attention") useView.setState({ answerPanel: "why" });
}

useDocument.subscribe(({ opening, dump }, before) => {
  if (dump === before.dump && opening === before.opening) return;
  if (!dump) leaveAttention();
  // A link may open at one decision.
  else if (opening !== before.opening ? opening?.position === undefined : !before.dump)
    useView.setState({ answerPanel: "attention" });
});

let seen = useRun.getState().timeline;

useView.subscribe((now, before) => {
  const { timeline } = useRun.getState();
  const isSameRun = timeline === seen;
  seen = timeline;
  if (isSameRun && now.position !== before.position) leaveAttention();
  if (now.answerPanel !== before.answerPanel) useAim.setState({ concern: undefined });
});
