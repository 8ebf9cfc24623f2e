import type { Pod as PodObject } from "../../model/objects.ts";
import type { Labels, Taint } from "../../model/pod.ts";
import type { Amounts } from "../../model/quantity.ts";
import type { NodeState, RemovalCause, WorkloadRecord } from "../../model/timeline.ts";
import type { SavedOnChange } from "../../model/undo-log.ts";
import type { VolumeWait } from "../../model/volume-wait.ts";
import { OUT_OF_SERVICE_TAINT } from "../../model/well-known.ts";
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
  /** When the node controller finds it silent, for a node that a step has failed. */
  noticedAt?: number;
}

export interface ClusterPod extends PodInfo, SavedOnChange {
  /** Its index in the timeline. */
  index: number;
  node: ClusterNode | undefined;
  owner: Owner;
  revision: number;
  /** The object, for a pod that the text lists. */
  listed: PodObject | undefined;
  /** Whether it passes its probes once it is on a node. Only a listed pod can fail them, or one that has not started. */
  ready: boolean;
  /** Why it has not started. */
  wait: VolumeWait | undefined;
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
  /** Tell it where to look, so that a sync costs what has changed. It has been saved by then. */
  podChanged?(pod: ClusterPod): void;
  nodeChanged?(node: ClusterNode): void;
}

export function isListedReady({ status }: PodObject): boolean {
  const readiness = status?.conditions?.find(({ type }) => type === "Ready");
  return readiness ? readiness.status === "True" : (status?.phase ?? "Running") === "Running";
}

/** Whether a pod that is deleted from the node goes: its kubelet confirms it, or someone has vouched that it is off. */
export function releasesPods({ ready, taints }: NodeState): boolean {
  return ready || taints.some(({ key }) => key === OUT_OF_SERVICE_TAINT);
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
