// A whole run in two short sentences.
import { eventAt, eventCount } from "../../model/events.ts";
import { type Frame, frameAt, PENDING } from "../../model/frame.ts";
import { bareName, figure, listOf, plural } from "../../model/phrase.ts";
import { POD_CONDITIONS, type Stuck, type Timeline } from "../../model/timeline.ts";

export interface Headline {
  tone: "good" | "warning";
  /** "12 placed, 0 pending.", with any pods that a failed node leaves Terminating counted apart. */
  counts: string;
  /** The one thing most worth knowing. */
  remark: string;
  /** The pod that the remark is about, by its index. */
  pod?: number;
}

type Remark = Pick<Headline, "remark" | "pod">;

/** Fewer pods in a row on one node may be chance. */
const PACKED = 3;

export function stuckSentence({ kind, subject, reason }: Stuck): string {
  if (kind === "replacement") return `${bareName(subject)} is held up: ${reason}.`;
  return `The ${kind} of ${bareName(subject)} is stuck: ${reason}.`;
}

/** A later step may have mended it, so an earlier one is named. */
function stuckRemark({ playedSteps, pods }: Timeline): Remark | undefined {
  const step = playedSteps.findLastIndex(({ stuck }) => stuck.length > 0);
  const stuck = playedSteps[step]?.stuck[0];
  if (!stuck) return undefined;
  if (step === playedSteps.length - 1) {
    const pod = stuck.kind === "drain" ? -1 : pods.name.lastIndexOf(stuck.pods[0] ?? "");
    return { remark: stuckSentence(stuck), ...(pod >= 0 && { pod }) };
  }
  return { remark: `${step === 0 ? "Before the steps" : `Step ${step}`}: ${stuckSentence(stuck)}` };
}

function pendingRemark({ pods }: Timeline, frame: Frame, pending: number[]): Remark | undefined {
  const [pod] = pending;
  if (pod === undefined) return undefined;
  const names = listOf(
    pending.slice(0, 3).map((index) => bareName(pods.name[index]!)),
    3,
    pending.length,
  );
  const tried = pending.every((index) => frame.podDecision[index]! >= 0);
  const [one, many] = tried ? ["fits on no node", "fit on no node"] : ["is waiting", "are waiting"];
  return { remark: `${names} ${pending.length === 1 ? one : many}.`, pod };
}

function upheavalRemark(timeline: Timeline, frame: Frame): Remark | undefined {
  const nodes = frame.nodes.filter(Boolean).length;
  if (nodes !== timeline.startNodes) {
    const verb = nodes > timeline.startNodes ? "grows" : "shrinks";
    return { remark: `The cluster ${verb} from ${plural(timeline.startNodes, "node")} to ${figure(nodes)}.` };
  }
  for (const at of timeline.decisionEvents) {
    const event = eventAt(timeline, at);
    if (event.kind !== "preempting") continue;
    const pod = bareName(timeline.pods.name[event.pod]!);
    return { remark: `${pod} takes its place on ${timeline.nodes[event.node]?.name} by preemption.` };
  }
  return undefined;
}

/** The first replica to break a workload's opening run of pods on one node. */
function packingRemark(timeline: Timeline): Remark | undefined {
  if (timeline.playedSteps.length > 1) return undefined;
  const runs = new Map<number, { node: number; length: number; over: boolean }>();
  for (let at = 0; at < eventCount(timeline); at++) {
    const event = eventAt(timeline, at);
    if (event.kind !== "bound") continue;
    const workload = timeline.pods.workload[event.pod]!;
    const run = runs.get(workload) ?? { node: event.node, length: 0, over: false };
    runs.set(workload, run);
    if (run.over) continue;
    if (run.node === event.node) run.length++;
    else if (run.length < PACKED) run.over = true;
    else {
      const pod = bareName(timeline.pods.name[event.pod]!);
      return { remark: `${pod} is the first to leave ${timeline.nodes[run.node]?.name}.`, pod: event.pod };
    }
  }
  return undefined;
}

function usageRemark(frame: Frame, used: number): Remark {
  if (used === 0) return { remark: "Add a workload to see where its pods land." };
  const nodes = frame.nodes.filter(Boolean).length;
  return { remark: `${figure(used)} of ${plural(nodes, "node")} in use.` };
}

export function headlineOf(timeline: Timeline): Headline {
  const frame = frameAt(timeline);
  const pending: number[] = [];
  const used = new Set<number>();
  let placed = 0;
  let terminating = 0;
  frame.podNode.forEach((node, pod) => {
    if (node === PENDING) pending.push(pod);
    if (node < 0) return;
    if (POD_CONDITIONS[frame.podCondition[pod]!] === "terminating") terminating++;
    else {
      placed++;
      used.add(node);
    }
  });
  const stuck = stuckRemark(timeline);
  const remark =
    stuck ??
    pendingRemark(timeline, frame, pending) ??
    upheavalRemark(timeline, frame) ??
    packingRemark(timeline) ??
    usageRemark(frame, used.size);
  const leaving = terminating > 0 ? `, ${figure(terminating)} terminating` : "";
  const counts = `${figure(placed)} placed, ${figure(pending.length)} pending${leaving}.`;
  return { tone: stuck || pending.length > 0 ? "warning" : "good", counts, ...remark };
}
