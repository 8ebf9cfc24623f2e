// What Cluster Autoscaler saw and decided in one loop, as plain data. Reasons carry their upstream names.

import type { FieldRef } from "./field.ts";
import type { RejectionCause } from "./rejection.ts";

/** The part of a pool that lies in one zone. */
export interface GroupReport {
  name: string;
  pool: string;
  zone?: string;
  /** The member that its template node is copied from. Absent when the pool's own description serves. */
  sample?: string;
}

/** What a new node of one group would do for a set of pods. */
export interface Prospect {
  group: string;
  /** Whether the template node passes the filters. */
  fits: boolean;
  /** The first failing filter's, and its messages. */
  causes: RejectionCause[];
  reasons: string[];
  /** Why the group may not grow, in the autoscaler's words. */
  skipped?: string;
}

/** Pending pods with the same controller, labels and spec. */
export interface PendingSet {
  pods: string[];
  prospects: Prospect[];
  /** The NotTriggerScaleUp text. */
  message?: string;
}

export type IgnoreReason = "daemon-set" | "expendable" | "preempting" | "fits";

export interface Growth {
  group: string;
  pool: string;
  nodes: string[];
}

export type PodRule =
  | "MinReplicasReached"
  | "NotReplicated"
  | "UnmovableKubeSystemPod"
  | "NotSafeToEvictAnnotation"
  | "LocalStorageRequested"
  | "NotEnoughPdb";

export type NodeReason =
  | PodRule
  | "NotAutoscaled"
  /** Our name: with scale-down off, upstream looks at no node. */
  | "ScaleDownDisabled"
  | "NodeGroupMinSizeReached"
  | "RecentlyUnremovable"
  | "CurrentlyBeingDeleted"
  | "ScaleDownDisabledAnnotation"
  | "NotUnderutilized"
  | "NoPlaceToMovePods"
  | "NotUnneededLongEnough"
  | "NotUnreadyLongEnough"
  | "MinimalResourceLimitExceeded";

export interface Utilization {
  resource: string;
  share: number;
}

/** Why a node is still there. */
export interface NodeVerdict {
  node: string;
  reason: NodeReason;
  /** Its pods would fit elsewhere. */
  unneeded?: boolean;
  pod?: string;
  /** What to edit to change the verdict. */
  field?: FieldRef;
  /** The budget, volume, controller kind or filter messages concerned. */
  detail?: string;
  /** The pod is there only in the simulation, moved from this node. */
  movedFrom?: string;
  utilization?: Utilization;
  /** It is a GPU node, and no pod requests a GPU of it. */
  idleGpus?: boolean;
  /** The simulated time at which the reason lapses. */
  until?: number;
}

export interface LoopReport {
  /** Simulated seconds. */
  time: number;
  /** How many events of the timeline came before it. */
  position: number;
  /** Too many nodes are down, so it does nothing. */
  halted?: boolean;
  groups: GroupReport[];
  pending: PendingSet[];
  /** Pending pods for which it would never add a node. */
  ignored: { pod: string; reason: IgnoreReason }[];
  growth: Growth[];
  /** Empty in a loop that grows the cluster. */
  nodes: NodeVerdict[];
  removed: string[];
  /** It began to remove these, but a budget refused an eviction. */
  undrained: string[];
}
