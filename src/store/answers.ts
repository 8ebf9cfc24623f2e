// What a click on an answer does to the text.
import type { Draw } from "../analysis/run/rerun.ts";
import type { Change } from "../manifest/patch.ts";
import type { FieldRef, Path } from "../model/field.ts";
import { afterRun, offerUndo, playSteps } from "./cluster-edits.ts";
import { useDocument } from "./document.ts";
import { edit, replaceText } from "./edit.ts";
import { revealChange } from "./reveal-change.ts";
import { useRun } from "./run.ts";
import { toast } from "./toasts.ts";

function inScenario(...path: Path): FieldRef {
  return { object: "Scenario", path: ["spec", ...path] };
}

/** An answer holds only for the text that it was worked out on. */
function isCurrent(): boolean {
  const isShown = useDocument.getState().text === useRun.getState().shown?.text;
  if (!isShown) toast("The text has changed or has an error, so this answer is out of date.", { tone: "error" });
  return isShown;
}

function changesFor({ seed, own, arrival, trial }: Draw, steps: number): Change[] {
  const changes: Change[] = [];
  if (!own)
    changes.push({ op: "set", field: inScenario("seed"), value: seed }, { op: "remove", field: inScenario("ties") });
  if (arrival === "in-order") changes.push({ op: "remove", field: inScenario("arrival") });
  else if (arrival) changes.push({ op: "set", field: inScenario("arrival"), value: arrival });
  if (!trial) return changes;
  for (let index = steps - 1; index > trial.after; index--)
    changes.push({ op: "remove", field: inScenario("steps", index) });
  for (const [index, value] of (trial.scaled ? [trial.scaled, trial.step] : [trial.step]).entries())
    changes.push({ op: "set", field: inScenario("steps", trial.after + index), value });
  return changes;
}

/** Makes the text give that very run, as one undo, and plays the trial's step if it has one. */
export async function openDraw(draw: Draw): Promise<void> {
  const steps = (useRun.getState().timeline?.playedSteps.length ?? 1) - 1;
  const before = useDocument.getState().text;
  if (!isCurrent() || !(await edit(changesFor(draw, steps)))) return;
  const { trial, own, seed, arrival } = draw;
  const said = [
    !own && `The scenario now has seed ${seed}${arrival === "interleaved" ? ", with workloads interleaved" : ""}.`,
    trial &&
      (steps > trial.after
        ? `This step took the place of step ${trial.after + 1} and any after it.`
        : "The step was added."),
  ];
  if (useDocument.getState().text !== before) offerUndo(said.filter(Boolean).join(" "));
  if (trial) afterRun(() => playSteps(-1));
}

export async function applyFix({ title, text }: { title: string; text: string }): Promise<void> {
  if (!isCurrent()) return;
  await revealChange(() => replaceText(text));
  offerUndo(`Applied: ${title}.`);
}
