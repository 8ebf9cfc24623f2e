// Keeps the run, the baseline's run and the selected decision's explanation in step with the document.

import { captionOf } from "../analysis/why/caption.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { eventCount } from "../model/events.ts";
import { surveyOf } from "../model/survey.ts";
import type { Source } from "../worker/protocol.ts";
import type { RunSummary } from "../worker/queries/run.ts";
import { type AskOptions, ask, unpacking } from "./ask.ts";
import { type Opening, useDocument } from "./document.ts";
import { useEmbed } from "./embed.ts";
import { sharedFrame } from "./frame.ts";
import { nextTask } from "./next-task.ts";
import { carriedView, openingView, pause, play, startsAfresh } from "./playback.ts";
import { useRun } from "./run.ts";
import { toast } from "./toasts.ts";
import { useView } from "./view.ts";

let active: AbortController | undefined;
let shownOpening: Opening | undefined;

/** With more pods, receiving a run, unpacking it and showing it are each work enough for one task. */
const MOST_PODS_AT_ONCE = 20_000;

async function fetchRun(
  source: Source,
  options?: AskOptions,
): Promise<{ diagnostics: Diagnostic[]; run?: RunSummary }> {
  const { diagnostics, run: packed } = await ask("run.summary", null, { ...options, on: source });
  if (!packed) return { diagnostics };
  const { podNames, survey, ...run } = packed;
  surveyOf(run.timeline, survey);
  const { pods } = run.timeline;
  const isLarge = pods.workload.length > MOST_PODS_AT_ONCE;
  unpacking.add(source);
  if (isLarge) await nextTask();
  pods.name = JSON.parse(podNames);
  if (isLarge) await nextTask();
  sharedFrame(run.timeline);
  if (isLarge) await nextTask();
  // The first caption works out the short names, which the later ones reuse.
  captionOf(run.timeline, eventCount(run.timeline));
  if (isLarge) await nextTask();
  unpacking.delete(source);
  return { diagnostics, run };
}

function show(source: Source, run: RunSummary, opening: Opening | undefined): void {
  const { baseline, dump } = useDocument.getState();
  const pasted = startsAfresh(run.timeline)
    ? { play: !baseline && !dump, groupBy: useView.getState().groupBy }
    : undefined;
  const opened: Opening | undefined = opening !== shownOpening ? opening : pasted;
  shownOpening = opening;
  pause();
  const view = opened ? openingView(run.timeline, opened) : carriedView(run.timeline);
  const plays = opened?.play && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (opened)
    useView.setState({ hovered: undefined, pinned: undefined, explanation: undefined, groupBy: opened.groupBy });
  useRun.setState({ ...run, shown: source, stale: false });
  useView.setState({ ...view, highlight: undefined });
  if (plays) play(view.position);
}

/** The last good picture is worth keeping only if it is of the same scenario. */
function showNothing(): void {
  pause();
  useView.setState({ position: 0, pod: undefined, decision: undefined, explanation: undefined, hovered: undefined });
  useRun.setState({ shown: undefined, timeline: undefined, headline: undefined, autoscaler: [], observations: [] });
}

/** Shorter runs come and go without a flicker. */
const OVERDUE_MS = 400;
let overdueTimer: ReturnType<typeof setTimeout> | undefined;

function stopWaiting(): void {
  clearTimeout(overdueTimer);
  overdueTimer = undefined;
}

export function cancelRun(): void {
  active?.abort();
  active = undefined;
  stopWaiting();
  useRun.setState({ stale: true, running: false, overdue: "cancelled", progress: undefined });
}

export async function runDocument(): Promise<void> {
  active?.abort();
  active = new AbortController();
  const { signal } = active;
  const { text, dump, opening } = useDocument.getState();
  const source = { text, dump };
  useRun.setState(({ overdue }) => ({ running: true, overdue: overdue && "running" }));
  overdueTimer ??= setTimeout(() => useRun.setState({ overdue: "running" }), OVERDUE_MS);
  const { diagnostics, run } = await fetchRun(source, {
    signal,
    onProgress: (progress) => useRun.setState({ progress }),
  }).catch((error: Error) => ({
    diagnostics: [
      { severity: "error" as const, code: "internal", message: `The run failed: ${error.message}`, line: 1, column: 1 },
    ],
    run: undefined,
  }));
  if (signal.aborted) return;
  active = undefined;
  stopWaiting();
  if (run) show(source, run, opening);
  else if (opening !== shownOpening) showNothing();
  useRun.setState({
    latest: source,
    diagnostics,
    stale: !run,
    running: false,
    overdue: undefined,
    progress: undefined,
  });
  const now = useDocument.getState();
  if (now.text !== text || now.dump !== dump) void runDocument();
}

async function runBaseline(source: Source | undefined): Promise<void> {
  useRun.setState({ baseline: undefined });
  if (!source) return;
  const { run } = await fetchRun(source).catch(() => ({ run: undefined }));
  if (useDocument.getState().baseline !== source) return;
  if (run) useRun.setState({ baseline: { source, timeline: run.timeline } });
  else toast("The baseline has errors, so there is nothing to compare with.", { tone: "error" });
}

let explaining = false;

/** One question at a time: scrubbing skips the decisions that it passes while the worker is busy. */
async function explainSelection(): Promise<void> {
  if (explaining) return;
  explaining = true;
  // A new run and its selection are set one after the other.
  await Promise.resolve();
  const { decision } = useView.getState();
  const { shown } = useRun.getState();
  const explanation =
    decision === undefined
      ? undefined
      : await ask("run.explain", decision).catch((error: Error) => {
          toast(`That decision could not be explained: ${error.message}`, { tone: "error" });
          return undefined;
        });
  explaining = false;
  const sameRun = useRun.getState().shown === shown;
  if (sameRun) useView.setState({ explanation });
  if (!sameRun || useView.getState().decision !== decision) void explainSelection();
}

/** In characters, about 800 nodes. A larger dump is not held twice until an analysis needs it. */
const LONGEST_READ_AHEAD = 30_000_000;

/** The second worker reads a new dump beside the first, so that Safety need not begin with that. */
function readAhead({ text, dump }: Source): void {
  if (!dump || dump.length > LONGEST_READ_AHEAD || useEmbed.getState().embed) return;
  // Without running pods there is little to read, and every pod would be scheduled twice.
  if (!dump.includes("nodeName")) return;
  // Any fault is reported by the run itself.
  ask("answers.expectations", null, { on: { text, dump }, background: true }).catch(() => undefined);
}

export function startRunner(): void {
  useDocument.subscribe((now, before) => {
    const changed = now.text !== before.text || now.dump !== before.dump || now.opening !== before.opening;
    // Typing cancels the run under way. A drag lets it finish, so that the grid keeps moving.
    if (changed && !(now.inGesture && active)) void runDocument();
    if (now.dump !== before.dump) readAhead(now);
    if (now.baseline !== before.baseline) void runBaseline(now.baseline);
  });
  useRun.subscribe((now, before) => now.shown !== before.shown && explainSelection());
  useView.subscribe((now, before) => now.decision !== before.decision && explainSelection());
}
