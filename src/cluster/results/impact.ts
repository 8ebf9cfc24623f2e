// What one step did, told only of the workloads whose pods it touched.
import type { PlayedStep, WorkloadRecord } from "../../model/timeline.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { isPending, type Owner } from "../state/pods-and-nodes.ts";

export interface Impact {
  record: WorkloadRecord;
  /** Wanted as the step begins. */
  replicas: number;
  /** Pods available as the step begins, at its worst moment, and when it has settled. */
  before: number;
  fewest: number;
  after: number;
  /** How many pods were Pending before it, and which are now, as `namespace/name`. */
  pendingBefore: number;
  pending: string[];
  /** What the scheduler says of the last of those. */
  message?: string;
}

export interface StepResult {
  playedStep: PlayedStep;
  /** By index into the timeline's workloads. */
  impacts: Map<number, Impact>;
}

/** Of a workload that the step has not touched, this is how it stands. */
export function impactOn(owner: Owner, { cluster, queue }: ControlPlane, previous?: PlayedStep): Impact {
  const { record, counts, pods } = owner;
  const after = counts.available;
  const { before = after, fewest = after, pendingBefore = counts.pending } = cluster.touched.get(owner) ?? {};
  const waiting = counts.pending > 0 ? [...pods].filter(isPending) : [];
  const last = waiting.at(-1);
  const message = last && queue.unschedulable.get(last)?.summary;
  const replicas = previous?.desired[owner.index] ?? owner.desired();
  return { record, replicas, before, fewest, after, pendingBefore, pending: waiting.map(({ key }) => key), message };
}

/** Since this was last asked. */
export function impactsOf(plane: ControlPlane, previous?: PlayedStep): Map<number, Impact> {
  const { touched } = plane.cluster;
  const impacts = new Map([...touched.keys()].map((owner) => [owner.index, impactOn(owner, plane, previous)]));
  touched.clear();
  return impacts;
}
