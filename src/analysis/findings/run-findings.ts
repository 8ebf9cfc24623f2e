// What is wrong with the cluster when a run ends. The timeline is all that it takes.
import { ensure } from "../../model/collections.ts";
import { type Frame, frameAt, isAvailable, PENDING } from "../../model/frame.ts";
import { POD_CONDITIONS, type Timeline } from "../../model/timeline.ts";
import { workloadKey } from "../run/placement.ts";
import type { RunFinding } from "./finding.ts";
import { stuckSpans } from "./stuck.ts";

type Ailment = "pending" | "down" | "unready";

const TERMINATING = POD_CONDITIONS.indexOf("terminating");

/** A DaemonSet's pod is of use only to its own node, so nothing is missing while that node is down. */
function ailmentOf(frame: Frame, pod: number, kind: string): Ailment | undefined {
  const node = frame.podNode[pod]!;
  if (node === PENDING) return "pending";
  if (node < 0 || isAvailable(frame, pod) || frame.podCondition[pod] === TERMINATING) return undefined;
  if (frame.nodes[node]?.ready) return "unready";
  return kind === "DaemonSet" ? undefined : "down";
}

/** By ailment and then by workload. */
function ailingPods({ pods, workloads }: Timeline, frame: Frame): Record<Ailment, Map<number, number[]>> {
  const ailing: Record<Ailment, Map<number, number[]>> = { pending: new Map(), down: new Map(), unready: new Map() };
  for (let pod = 0; pod < pods.workload.length; pod++) {
    const workload = pods.workload[pod]!;
    const ailment = ailmentOf(frame, pod, workloads[workload]!.kind);
    if (ailment) ensure(ailing[ailment], workload, () => []).push(pod);
  }
  return ailing;
}

/** The gravest first. What a later step has mended is not among them. */
export function runFindings(timeline: Timeline, frame = frameAt(timeline)): RunFinding[] {
  const ailing = ailingPods(timeline, frame);
  function each<Facts>(ailment: Ailment, factsOf: (pods: number[], subject: string) => Facts) {
    return [...ailing[ailment]].map(([workload, pods]) => {
      const record = timeline.workloads[workload]!;
      const subject = workloadKey(record);
      const keys = pods.map((pod) => timeline.pods.name[pod]!);
      return { subject, count: pods.length, pods: keys, field: record.source, ...factsOf(pods, subject) };
    });
  }

  const stuck = stuckSpans(timeline, frame)
    .filter(({ lasts }) => lasts)
    .map(({ stuck, first }): RunFinding => ({ ...stuck, step: first, count: Math.max(1, stuck.pods.length) }));
  const replacements = new Map(stuck.flatMap((one) => (one.kind === "replacement" ? [[one.subject, one]] : [])));
  const absorbed = new Set<RunFinding>();
  const pending = each("pending", (pods, subject) => {
    const replacement = replacements.get(subject);
    const waited = new Set(replacement?.pods);
    const heldUp = pods.some((pod) => waited.has(timeline.pods.name[pod]!)) ? replacement : undefined;
    if (heldUp) absorbed.add(heldUp);
    const tried = pods.every((pod) => frame.podDecision[pod]! >= 0);
    return { kind: "pending" as const, tried, heldUp: heldUp?.reason };
  });
  const down = each("down", (pods) => ({
    kind: "down" as const,
    nodes: [...new Set(pods.map((pod) => timeline.nodes[frame.podNode[pod]!]!.name))],
  }));
  const waits = new Map(timeline.volumeWaits.map(({ pod, ...wait }) => [pod, wait]));
  const named = new Set(stuck.flatMap(({ pods }) => pods));
  // What sticks on a pod's volume has said so already.
  const unready = each("unready", ([pod = -1]) => ({ kind: "unready" as const, wait: waits.get(pod) })).filter(
    ({ wait, pods }) => !wait || !pods.every((pod) => named.has(pod)),
  );
  return [...stuck.filter((one) => !absorbed.has(one)), ...pending, ...down, ...unready];
}
