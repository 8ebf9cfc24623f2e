// What the grid's menus and the Steps panel do to the text.
import type { EditRequest } from "../analysis/edits/plan.ts";
import type { Step } from "../model/scenario.ts";
import type { Source } from "../worker/protocol.ts";
import { ask } from "./ask.ts";
import { useDocument } from "./document.ts";
import { edit, undo } from "./edit.ts";
import { play, seek } from "./playback.ts";
import { useRun } from "./run.ts";
import { dismiss, toast, useToasts } from "./toasts.ts";
import { revealLine, useView } from "./view.ts";

/** Calls back in the very tick in which the run catches up with the text, before anything is drawn. */
export function afterRun(callback: () => void): void {
  const check = (): void => {
    if (useRun.getState().running) return;
    unsubscribe();
    callback();
  };
  const unsubscribe = useRun.subscribe(check);
  check();
}

/** Plays from the start of a step to the end of the same or a later one. */
export function playSteps(first: number, last = first): void {
  const { playedSteps = [] } = useRun.getState().timeline ?? {};
  const [from, to] = [playedSteps.at(first), playedSteps.at(last)];
  if (!from || !to) return;
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  // A step's first event is its title.
  const position = still ? to.end : from.start + Math.min(first, 1);
  seek(position);
  if (position < to.end) play(to.end);
}

/** The offer is withdrawn at the next change, which is what it would undo. */
export function offerUndo(message: string): void {
  toast(message, { action: { label: "Undo", run: undo } });
  const shown = useToasts.getState().toasts.at(-1)!;
  const unsubscribe = useDocument.subscribe((now, before) => {
    if (now.text === before.text) return;
    unsubscribe();
    dismiss(shown);
  });
}

async function revealStep(playedStep: number): Promise<void> {
  const field = useRun.getState().timeline?.playedSteps[playedStep]?.field;
  const line = field && (await ask("run.lineOf", field));
  if (line) revealLine(line);
}

/** `seen` is the run that was on show when the user asked. */
async function carryOut(request: EditRequest, seen: Source | undefined): Promise<string | undefined> {
  await new Promise<void>(afterRun);
  const { stale, shown, timeline } = useRun.getState();
  if (stale || !timeline) return "The text has an error. Mend that first.";
  // In another run, the same index is another step or workload.
  if (("index" in request || "workload" in request) && shown?.text !== seen?.text) return undefined;
  const planned = await ask("whatif.edit", request);
  if ("refusal" in planned) return planned.refusal;
  if (useDocument.getState().text !== shown?.text) return "The text changed meanwhile, so nothing was done.";
  if (planned.changes.length === 0 || !(await edit(planned.changes))) return undefined;
  if (planned.said.length > 0) offerUndo(planned.said.join(" "));
  if (!planned.addsSteps) return undefined;
  const playedStep = timeline.playedSteps.length;
  useView.setState({ inputPanel: "steps" });
  afterRun(() => {
    playSteps(playedStep, -1);
    if (request.kind === "apply-copy") void revealStep(playedStep);
  });
  return undefined;
}

let queue: Promise<string | undefined> = Promise.resolve(undefined);

/** One undo. Resolves to the reason if it cannot be done. Each waits for the run of the one before. */
export function attempt(request: EditRequest): Promise<string | undefined> {
  const seen = useRun.getState().shown;
  queue = queue
    .then(() => carryOut(request, seen))
    .catch((error: Error) => `That change could not be made. ${error.message}`);
  return queue;
}

/** As `attempt`, but tells the user of a refusal. */
export async function act(request: EditRequest): Promise<void> {
  const refusal = await attempt(request);
  if (refusal) toast(refusal, { tone: "error" });
}

/** Adds a step after the others, and plays it. */
export function addStep(step: Step): Promise<void> {
  return act({ kind: "add-step", step });
}
