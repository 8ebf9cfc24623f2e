// A whole run in two short sentences.
import { describeCost } from "../../model/cost.ts";
import { eventAt, eventCount } from "../../model/events.ts";
import { type Frame, frameAt, GONE, PENDING } from "../../model/frame.ts";
import type { Outcome } from "../../model/outcome.ts";
import { bareName, figure, listOf, plural } from "../../model/phrase.ts";
import { podName } from "../../model/short-names.ts";
import { POD_CONDITIONS, type Stuck, type Timeline } from "../../model/timeline.ts";
import { type Finding, isStuck, type RunFinding } from "../findings/finding.ts";
import { runFindings } from "../findings/run-findings.ts";
import { stuckSpans } from "../findings/stuck.ts";
import type { UncheckedFinding } from "../findings/unchecked.ts";
import { mendedSentence, stuckSentence, wordsOf } from "../findings/words.ts";

export interface Headline {
  /** `info`: nothing fails, but a pod is lost or left on a node that is down. */
  tone: "good" | "info" | "warning";
  /** "12 placed, 0 pending.", with any pods that are Terminating or on a node that is down counted apart. */
  counts: string;
  /** Of the nodes at the end, if any has a price. */
  cost?: string;
  /** The one thing most worth knowing. */
  remark: string;
  /** The pod that the remark is about, by its index. */
  pod?: number;
}

/** What takes more than the timeline to know. */
export interface Judgement {
  findings?: readonly RunFinding[];
  cost?: Outcome["cost"];
  unchecked?: readonly UncheckedFinding[];
}

type Remark = Pick<Headline, "remark" | "pod">;

/** Fewer pods in a row on one node may be chance. */
const PACKED = 3;

type StuckSubject = Pick<Stuck, "kind" | "subject" | "reason">;

/** With its namespace only if another namespace has a workload of that name. */
function named({ workloads }: Timeline, stuck: StuckSubject): StuckSubject & { name: string } {
  const bare = bareName(stuck.subject);
  const isShared = workloads.some(({ name, namespace }) => name === bare && `${namespace}/${name}` !== stuck.subject);
  return { ...stuck, name: isShared ? stuck.subject : bare };
}

/** The Pending pods of all workloads are told together. */
function pendingRemark(timeline: Timeline, pending: readonly RunFinding<"pending">[]): string {
  const held = pending.find(({ heldUp }) => heldUp);
  if (held?.heldUp)
    return stuckSentence(named(timeline, { kind: "replacement", subject: held.subject, reason: held.heldUp }));
  const pods = pending.flatMap((finding) => finding.pods);
  const names = listOf(
    pods.slice(0, 3).map((key) => podName(timeline, key)),
    3,
    pods.length,
  );
  const tried = pending.every((finding) => finding.tried);
  const [one, many] = tried ? ["fits on no node", "fit on no node"] : ["is waiting", "are waiting"];
  return `${names} ${pods.length === 1 ? one : many}.`;
}

function findingRemark(timeline: Timeline, findings: readonly RunFinding[]): Remark | undefined {
  const pending = findings.filter((finding) => finding.kind === "pending");
  const first = findings[0]?.kind === "pending" ? (pending.find(({ heldUp }) => heldUp) ?? findings[0]) : findings[0];
  if (!first) return undefined;
  const pod =
    first.kind === "drain" || first.kind === "expectation" ? -1 : timeline.pods.name.lastIndexOf(first.pods[0] ?? "");
  const about = pod >= 0 ? { pod } : {};
  if (isStuck(first)) return { remark: stuckSentence(named(timeline, first)), ...about };
  return {
    remark: first.kind === "pending" ? pendingRemark(timeline, pending) : `${wordsOf(first).sentence}.`,
    ...about,
  };
}

function uncheckedRemark([first, ...others]: readonly Finding[]): Remark | undefined {
  const more = others.length > 0 ? ` ${plural(others.length, "more thing is", "more things are")} unchecked.` : "";
  return first && { remark: `${first.message}${more}` };
}

/** How a run ended that was stuck on the way. */
function mendedRemark(timeline: Timeline, frame: Frame): Remark | undefined {
  const span = stuckSpans(timeline, frame).at(-1);
  if (!span) return undefined;
  const next = span.last + 1;
  const until = span.stuck.kind === "drain" ? "a later step" : `step ${next}, “${timeline.playedSteps[next]?.title}”`;
  return { remark: mendedSentence(named(timeline, span.stuck), until) };
}

/** Nothing replaces a pod that has no controller. */
function lostPods({ pods, workloads }: Timeline, { podNode }: Frame): string[] {
  return pods.name.filter((_, pod) => podNode[pod] === GONE && workloads[pods.workload[pod]!]!.kind === "Pod");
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
    const pod = podName(timeline, timeline.pods.name[event.pod]!);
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
      const pod = podName(timeline, timeline.pods.name[event.pod]!);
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

function tally({ podNode, podCondition, nodes }: Frame) {
  const counts = { placed: 0, pending: 0, terminating: 0, down: 0, used: new Set<number>() };
  podNode.forEach((node, pod) => {
    if (node === PENDING) counts.pending++;
    if (node < 0) return;
    if (POD_CONDITIONS[podCondition[pod]!] === "terminating") counts.terminating++;
    else if (!nodes[node]?.ready) counts.down++;
    else {
      counts.placed++;
      counts.used.add(node);
    }
  });
  return counts;
}

export function headlineOf(timeline: Timeline, judgement: Judgement = {}): Headline {
  const frame = frameAt(timeline);
  const { findings = runFindings(timeline, frame), unchecked = [] } = judgement;
  const { placed, pending, terminating, down, used } = tally(frame);
  const wrong = findingRemark(timeline, findings) ?? uncheckedRemark(unchecked);
  if (wrong && pending > 0 && unchecked.some(({ mayAddNodes }) => mayAddNodes))
    wrong.remark += " We cannot tell whether Karpenter would launch a node.";
  const remark =
    wrong ??
    mendedRemark(timeline, frame) ??
    upheavalRemark(timeline, frame) ??
    packingRemark(timeline) ??
    usageRemark(frame, used.size);
  const counts = [
    `${figure(placed)} placed`,
    `${figure(pending)} pending`,
    ...(terminating > 0 ? [`${figure(terminating)} terminating`] : []),
    ...(down > 0 ? [`${figure(down)} on ${down === 1 ? "a node that is" : "nodes that are"} down`] : []),
  ];
  const isWhole = placed > 0 && pending + terminating + down + lostPods(timeline, frame).length === 0;
  const calm = isWhole ? "good" : "info";
  return {
    tone: wrong ? "warning" : calm,
    counts: `${counts.join(", ")}.`,
    ...(judgement.cost && { cost: describeCost(judgement.cost) }),
    ...remark,
  };
}
