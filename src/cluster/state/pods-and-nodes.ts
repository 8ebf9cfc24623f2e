import type { Pod as PodObject } from "../../model/objects.ts";
import type { Labels, Taint } from "../../model/pod.ts";
import type { Amounts } from "../../model/quantity.ts";
import type { RemovalCause, WorkloadRecord } from "../../model/timeline.ts";
import type { SavedOnChange } from "../../model/undo-log.ts";
import type { NodeInfo, PodInfo } from "../../scheduler/node.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";

/** Changes the cluster bit by bit, yielding after each so that a run can be paused or interleaved. */
export type Work<Result = void> = Generator<void, Result, void>;

export interface ClusterNode extends NodeInfo, SavedOnChange {
  /** Every pod that the snapshot holds is one of ours. */
  pods: ClusterPod[];
  annotations: Labels;
  capacity: Amounts;
  /** The NoExecute taints that steps have added, and when. Listed taints are taken as found, and evict nobody. */
  evicting: { taint: Taint; since: number }[];
}

export interface ClusterPod extends PodInfo, SavedOnChange {
  /** Its index in the timeline. */
  index: number;
  node: ClusterNode | undefined;
  owner: Owner;
  revision: number;
  /** The object, for a pod that the text lists. */
  listed: PodObject | undefined;
  /** Whether it passes its probes once it is on a node. Only a listed pod can fail them. */
  ready: boolean;
  gone: boolean;
  /** Why it was first told to stop. */
  removedFor: RemovalCause | undefined;
  /** Its template with the labels that its operator has given it since. Only budgets read them. */
  relabelled: PodTemplate | undefined;
  /** In seconds on the cluster's clock. */
  createdAt: number;
  readyAt: number;
  /** In simulated seconds. */
  boundAt: number;
  /** Where it stands in its owner's `counts`. */
  counted: keyof PodCounts | "other";
}

export interface PodCounts {
  available: number;
  pending: number;
}

/** What pods belong to: a workload's controller, or the lone pod's stand-in for one. */
export interface Owner extends SavedOnChange {
  /** Its index in the timeline's workloads. */
  readonly index: number;
  readonly record: WorkloadRecord;
  /** Those not yet gone, terminating ones included. */
  readonly pods: Set<ClusterPod>;
  readonly counts: PodCounts;
  /** Replicas wanted. */
  desired(): number;
  /** Takes one step towards what is wanted. */
  sync(): Work;
}

export function isActive(pod: ClusterPod): boolean {
  return !pod.gone && !pod.terminating;
}

export function isAvailable(pod: ClusterPod): boolean {
  return isActive(pod) && pod.ready && pod.node?.state.ready === true;
}

export function isPending(pod: ClusterPod): boolean {
  return isActive(pod) && !pod.node;
}
