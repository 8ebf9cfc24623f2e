// Everything the page needs to draw and play a run. It crosses from the worker by structured clone, so what grows
// with the pods is kept in columns.
import type { AdmissionRefusal } from "./admission.ts";
import type { PickedPod } from "./descheduler.ts";
import type { FieldRef } from "./field.ts";
import type { Labels, Taint } from "./pod.ts";
import type { ReplicaRange } from "./replica-range.ts";
import type { UpgradeOutcome } from "./upgrade.ts";
import type { SchedulerVersion } from "./versions.ts";
import type { VolumeWait } from "./volume-wait.ts";
import type { Workload } from "./workloads.ts";

export interface NodeState {
  name: string;
  pool: string | null;
  labels: Labels;
  taints: readonly Taint[];
  unschedulable: boolean;
  ready: boolean;
  /** Allocatable millicores, bytes and pods. */
  cpu: number;
  memory: number;
  pods: number;
  /** An hour, where Karpenter's instance types give one. */
  price?: number;
  /** The Node, or the NodePool that made it. */
  source: FieldRef;
}

export interface WorkloadRecord {
  /** `Pod` for a pod that has no controller. */
  kind: string;
  /** The kind of Kubernetes' own that it behaves as. */
  like?: Workload["kind"];
  /** Whether a budget can ask it how many pods there should be. */
  hasScale?: boolean;
  /** What a HorizontalPodAutoscaler or a ScaledObject holds its replicas to. */
  autoscaled?: ReplicaRange;
  namespace: string;
  name: string;
  /** Absent when the workload is inferred from its pods. */
  source?: FieldRef;
}

/** One entry a pod, in order of creation. A StatefulSet's replacement is a new entry with the same name. */
export interface PodColumns {
  /** `namespace/name`. */
  name: string[];
  /** Index into `workloads`. */
  workload: Int32Array;
  /** From 1; a rollout makes a higher one. */
  revision: Int32Array;
  /** Requested millicores and bytes. */
  cpu: Float64Array;
  memory: Float64Array;
  /** Index of the node it is listed on, or -1. */
  startNode: Int32Array;
  /** Index into `POD_CONDITIONS`, for a pod listed on a node. */
  startCondition: Uint8Array;
}

export const POD_CONDITIONS = ["ready", "unready", "terminating"] as const;
export type PodCondition = (typeof POD_CONDITIONS)[number];

export const REMOVAL_CAUSES = [
  "preempted",
  "drained",
  "scaled-down",
  "replaced",
  "deleted",
  "tainted",
  "node-gone",
  "autoscaled",
  "descheduled",
] as const;
export type RemovalCause = (typeof REMOVAL_CAUSES)[number];

export const HOLD_REASONS = ["gated", "unknown-scheduler", "unknown-node"] as const;
export type HoldReason = (typeof HOLD_REASONS)[number];

/** One tick of the timeline. `pod` and `node` are indices; a pod first appears with its first event. */
export type TimelineEvent = { /** Simulated seconds. */ time: number } & (
  | { kind: "bound"; pod: number; node: number; decision: number }
  | { kind: "unschedulable"; pod: number; decision: number }
  /** Its victims are the `removed` events that follow. */
  | { kind: "preempting"; pod: number; node: number; decision: number }
  /** Placed by its template's `nodeName`, without the scheduler. */
  | { kind: "assigned"; pod: number; node: number }
  /** Pending without an attempt. */
  | { kind: "held"; pod: number; reason: HoldReason }
  /** It has a node, but not its volumes. `wait` is an index into `volumeWaits`. */
  | { kind: "volume-wait"; pod: number; node: number; wait: number }
  /** It was on its node, and not Ready. */
  | { kind: "ready"; pod: number; node: number }
  /** Deleted on a node that cannot confirm it, so it keeps its room. */
  | { kind: "terminating"; pod: number; node: number; cause: RemovalCause }
  /** `node` is -1 for a pod that was Pending. */
  | { kind: "removed"; pod: number; node: number; cause: RemovalCause }
  | { kind: "node-added"; node: number }
  | { kind: "node-removed"; node: number }
  /** `state` is an index into `nodeChanges`. */
  | { kind: "node-changed"; node: number; state: number }
  | { kind: "step"; playedStep: number }
);

/** Something that a step set out to do and could not finish. */
export interface Stuck {
  /** `admission`: the API server refuses pods that no rollout waits for. */
  kind: "rollout" | "drain" | "replacement" | "admission";
  /** The workload as `namespace/name`, or the drained node. */
  subject: string;
  /** The cause as a clause: "25% of 3 rounds down to 0 unavailable, and the surge pod has no node". */
  reason: string;
  /** The setting to look at first, by its upstream name, such as `maxUnavailable`. */
  setting?: string;
  field?: FieldRef;
  /** The pods that wait or will not go. */
  pods: string[];
  /** Where a drain has several causes, each with its own pods. */
  causes?: Pick<Stuck, "reason" | "setting" | "field" | "pods">[];
  /** Where the cause is that pods cannot be made. */
  refusal?: AdmissionRefusal;
}

/** What came of a step. Entry 0 is the first placement, and entry n the nth step. */
export interface PlayedStep {
  title: string;
  /** Its events run from `start` up to `end`. Every step but the first begins with a `step` event. */
  start: number;
  end: number;
  field?: FieldRef;
  stuck: Stuck[];
  /** What was assumed or is worth knowing, a sentence each. */
  notes: string[];
  /** Replicas wanted when the step ends, by index into `workloads`. */
  desired: Int32Array;
  /** Of a `deschedule` step: the pods that it evicted, and those that it spared. */
  picked?: PickedPod[];
  upgrade?: UpgradeOutcome;
}

export interface Timeline {
  title?: string;
  scheduler: SchedulerVersion;
  seed: number;
  /** Every node that ever exists, as it first appears. The first `startNodes` are there from the start. */
  nodes: NodeState[];
  startNodes: number;
  nodeChanges: NodeState[];
  volumeWaits: (VolumeWait & { pod: number })[];
  workloads: WorkloadRecord[];
  pods: PodColumns;
  /** Packed: read with `eventAt`. */
  events: Int32Array;
  /** The index of each decision's event. */
  decisionEvents: Int32Array;
  playedSteps: PlayedStep[];
  /** Simulated seconds at the end. */
  duration: number;
}
