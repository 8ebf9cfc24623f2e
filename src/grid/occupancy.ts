// Who is where in one frame.
import { eventAt, eventCount } from "../model/events.ts";
import { type Frame, PENDING, QUEUED } from "../model/frame.ts";
import { surveyOf } from "../model/survey.ts";
import type { RemovalCause, Timeline } from "../model/timeline.ts";
import type { Spotlight } from "./view.ts";

export interface Occupancy {
  /** By node: its pods, and the millicores and bytes that they request. */
  pods: number[][];
  cpu: Float64Array;
  memory: Float64Array;
  pending: number[];
  /** The pods still to come in this step. */
  queue: number[];
  /** By workload: the highest revision so far. */
  revision: Int32Array;
  /** The pod that the latest event took off a node. It is drawn once more, so that a paused run shows it go. */
  leaving?: { pod: number; node: number; cause: RemovalCause };
}

function leavingPod(timeline: Timeline, { position }: Frame): Occupancy["leaving"] {
  if (position === 0 || position >= eventCount(timeline)) return undefined;
  const event = eventAt(timeline, position - 1);
  return event.kind === "removed" && event.node >= 0 ? event : undefined;
}

function occupy(timeline: Timeline, frame: Frame): Occupancy {
  const { pods, nodes, workloads, playedSteps } = timeline;
  const { podArrival } = surveyOf(timeline);
  const stepEnd = playedSteps.find(({ end }) => end >= frame.position)?.end ?? eventCount(timeline);
  const occupancy: Occupancy = {
    pods: nodes.map(() => []),
    cpu: new Float64Array(nodes.length),
    memory: new Float64Array(nodes.length),
    pending: [],
    queue: [],
    revision: new Int32Array(workloads.length),
    leaving: leavingPod(timeline, frame),
  };
  for (let pod = 0; pod < frame.podNode.length; pod++) {
    const node = frame.podNode[pod]!;
    if (node === QUEUED) {
      if (podArrival[pod]! >= 0 && podArrival[pod]! < stepEnd) occupancy.queue.push(pod);
      continue;
    }
    const workload = pods.workload[pod]!;
    occupancy.revision[workload] = Math.max(occupancy.revision[workload]!, pods.revision[pod]!);
    if (node === PENDING) occupancy.pending.push(pod);
    if (node < 0) continue;
    occupancy.pods[node]!.push(pod);
    occupancy.cpu[node]! += pods.cpu[pod]!;
    occupancy.memory[node]! += pods.memory[pod]!;
  }
  return occupancy;
}

const occupancies = new WeakMap<Frame, { position: number; occupancy: Occupancy }>();

export function occupancyOf(timeline: Timeline, frame: Frame): Occupancy {
  // A frame can be played on in place.
  const known = occupancies.get(frame);
  const occupancy = known?.position === frame.position ? known.occupancy : occupy(timeline, frame);
  occupancies.set(frame, { position: frame.position, occupancy });
  return occupancy;
}

/** Whether the spotlight is on the node or on one of its pods. */
export function catchesLight(node: number, { pods }: Occupancy, spotlight: Spotlight = {}): boolean {
  return spotlight.node?.(node) || (spotlight.pod !== undefined && pods[node]!.some(spotlight.pod));
}

export interface NodeUsage {
  pods: number;
  /** The shares of allocatable that are requested; above 1 on an overcommitted node. */
  cpu: number;
  memory: number;
}

function shareOf(requested: number, allocatable: number): number {
  return allocatable > 0 ? requested / allocatable : Math.sign(requested);
}

/** `usageOf` for one node and one resource, quick enough for every square of a heat map. */
export function nodeShare(node: number, resource: "cpu" | "memory", frame: Frame, occupancy: Occupancy): number {
  return shareOf(occupancy[resource][node] ?? 0, frame.nodes[node]?.[resource] ?? 0);
}

/** Of those among the nodes that exist in the frame, together. */
export function usageOf(nodes: readonly number[], frame: Frame, occupancy: Occupancy): NodeUsage {
  const sum = (amount: (node: number) => number | undefined): number =>
    nodes.reduce((total, node) => total + (amount(node) ?? 0), 0);
  const share = (resource: "cpu" | "memory"): number => {
    const requested = sum((node) => occupancy[resource][node]);
    const allocatable = sum((node) => frame.nodes[node]?.[resource]);
    return shareOf(requested, allocatable);
  };
  return { pods: sum((node) => occupancy.pods[node]?.length), cpu: share("cpu"), memory: share("memory") };
}
