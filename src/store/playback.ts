// Where the timeline stands and which decision is selected, and how both carry over from one run to the next.
import { eventAt, eventCount } from "../model/events.ts";
import { PENDING } from "../model/frame.ts";
import type { Timeline } from "../model/timeline.ts";
import type { Opening } from "./document.ts";
import { useEmbed } from "./embed.ts";
import { sharedFrame } from "./frame.ts";
import { useOverlay } from "./overlay.ts";
import { useRun } from "./run.ts";
import { useView, type ViewState } from "./view.ts";

type Selection = Pick<ViewState, "pod" | "decision">;

const NOTHING: Selection = { pod: undefined, decision: undefined };
const TICK_MS = 450;
/** A longer run plays faster, and then several events a tick. */
const LONGEST_PLAY_MS = 20_000;
const SHORTEST_TICK_MS = 100;

let timer: ReturnType<typeof setInterval> | undefined;
/** The user left the timeline before its end, so an edit must not run on to the end. */
let parked = false;
/** The name of the pod that the user chose, which stays selected across edits. */
let followed: string | undefined;

/** A paste has replaced the whole text since the last run was shown. */
let isNewText = false;

function selectionAt(timeline: Timeline, position: number): Selection {
  if (position === 0) return NOTHING;
  let event = eventAt(timeline, position - 1);
  // A victim's leaving is explained by the preemption before it.
  for (let at = position - 2; "cause" in event && event.cause === "preempted"; at--) event = eventAt(timeline, at);
  return { pod: "pod" in event ? event.pod : undefined, decision: "decision" in event ? event.decision : undefined };
}

function selectionOfDecision(timeline: Timeline, decision: number): Selection | undefined {
  const event = timeline.decisionEvents[decision];
  return event === undefined ? undefined : selectionAt(timeline, event + 1);
}

/** The pod's latest decision up to `position`, or else its first. */
function selectionOfPod(timeline: Timeline, pod: number, position: number): Selection {
  let decision: number | undefined;
  for (const [index, at] of timeline.decisionEvents.entries()) {
    if (at >= position && decision !== undefined) break;
    if (selectionAt(timeline, at + 1).pod === pod) decision = index;
  }
  return { pod, decision };
}

/** What most wants explaining at the end: a Pending pod, or else the last decision. */
function closingSelection(timeline: Timeline): Selection {
  const pending = sharedFrame(timeline).podNode.indexOf(PENDING);
  if (pending >= 0) return selectionOfPod(timeline, pending, eventCount(timeline));
  return selectionOfDecision(timeline, timeline.decisionEvents.length - 1) ?? NOTHING;
}

function follow(timeline: Timeline, selection: Selection): void {
  followed = selection.pod === undefined ? undefined : timeline.pods.name[selection.pod];
}

export function pause(): void {
  clearInterval(timer);
  useView.setState({ playing: false });
}

/** Shows the cluster after `position` events, with the last of them selected. */
export function seek(wanted: number): void {
  const { timeline } = useRun.getState();
  if (!timeline) return;
  pause();
  const position = Math.max(0, Math.min(wanted, eventCount(timeline)));
  const selection = selectionAt(timeline, position);
  parked = position < eventCount(timeline);
  follow(timeline, parked ? selection : NOTHING);
  useView.setState({ position, ...selection });
}

export function step(by: number): void {
  seek(useView.getState().position + by);
}

/** Plays on to `until` or the end; from there, it starts again. */
export function play(until?: number): void {
  const { timeline } = useRun.getState();
  if (!timeline) return;
  const end = Math.min(until ?? Number.POSITIVE_INFINITY, eventCount(timeline));
  if (useView.getState().position >= end) useView.setState({ position: 0, ...NOTHING });
  const tick = Math.max(SHORTEST_TICK_MS, Math.min(TICK_MS, LONGEST_PLAY_MS / end));
  const stride = Math.ceil((end * tick) / LONGEST_PLAY_MS - 0.001);
  clearInterval(timer);
  parked = false;
  followed = undefined;
  useView.setState({ playing: true });
  timer = setInterval(() => {
    const position = Math.min(end, useView.getState().position + stride);
    const selection = selectionAt(timeline, position);
    useView.setState({ position, ...selection });
    if (position < end) return;
    if (end < eventCount(timeline)) follow(timeline, selection);
    pause();
  }, tick);
}

export function togglePlay(): void {
  if (useView.getState().playing) seek(useView.getState().position);
  else play();
}

function select(timeline: Timeline, selection: Selection): void {
  const event = timeline.decisionEvents[selection.decision ?? -1] ?? -1;
  pause();
  if (event >= useView.getState().position) seek(event + 1);
  follow(timeline, selection);
  useView.setState(selection);
}

/** Explains a pod, by its index in the timeline. The picture moves only if the pod is still to come. */
export function selectPod(pod: number): void {
  const { timeline } = useRun.getState();
  // It would play on past a lesson's question.
  if (!timeline || useOverlay.getState().scoresHidden) return;
  select(timeline, selectionOfPod(timeline, pod, useView.getState().position));
}

/** The view of a scenario that has just been opened. */
export function openingView(timeline: Timeline, opening: Opening): Selection & { position: number } {
  // Without a timeline, a reader could never get from an earlier moment to the end.
  const canSeek = useEmbed.getState().embed?.panels.includes("timeline") ?? true;
  const position = Math.min((canSeek ? opening.position : undefined) ?? Number.POSITIVE_INFINITY, eventCount(timeline));
  const asked = selectionOfDecision(timeline, opening.decision ?? -1);
  parked = position < eventCount(timeline) && !opening.play;
  follow(timeline, asked ?? NOTHING);
  const fallback = position < eventCount(timeline) ? selectionAt(timeline, position) : closingSelection(timeline);
  return { position, ...(asked ?? fallback) };
}

export function noteNewText(): void {
  isNewText = true;
}

/** Whether a run is to play from its start. A pasted revision of a finished run only moves the pods that changed. */
export function startsAfresh(timeline: Timeline): boolean {
  if (!isNewText) return false;
  isNewText = false;
  const namesOf = (run: Timeline | undefined): string | undefined => run?.workloads.map(({ name }) => name).join();
  return parked || namesOf(timeline) !== namesOf(useRun.getState().timeline);
}

/** The view after an edit: the new outcome, unless the user is studying an earlier moment. */
export function carriedView(timeline: Timeline): Selection & { position: number } {
  const end = eventCount(timeline);
  const position = parked ? Math.min(useView.getState().position, end) : end;
  const pod = followed === undefined ? -1 : timeline.pods.name[parked ? "indexOf" : "lastIndexOf"](followed);
  if (pod < 0) return { position, ...(parked ? selectionAt(timeline, position) : closingSelection(timeline)) };
  const selection = selectionOfPod(timeline, pod, position);
  const event = timeline.decisionEvents[selection.decision ?? -1] ?? -1;
  return { position: Math.max(position, event + 1), ...selection };
}
