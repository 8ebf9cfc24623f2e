import type { Pod as PodObject } from "../model/objects.ts";
import type { Labels, Taint } from "../model/pod.ts";
import type { Amounts } from "../model/quantity.ts";
import type { WorkloadRecord } from "../model/timeline.ts";
import type { NodeInfo } from "../scheduler/node.ts";
import type { PodInfo } from "../scheduler/pod.ts";

/** Changes the cluster bit by bit, yielding after each so that a run can be paused or interleaved. */
export type Work<Result = void> = Generator<void, Result, void>;

export interface Node extends NodeInfo {
  /** Every pod that the snapshot holds is one of ours. */
  pods: Pod[];
  annotations: Labels;
  capacity: Amounts;
  /** The NoExecute taints that steps have added, and when. Listed taints are taken as found, and evict nobody. */
  evicting: { taint: Taint; since: number }[];
}

export interface Pod extends PodInfo {
  /** Its index in the timeline. */
  index: number;
  node: Node | undefined;
  owner: Owner;
  revision: number;
  /** The object, for a pod that the text lists. */
  listed: PodObject | undefined;
  /** Whether it passes its probes once it is on a node. Only a listed pod can fail them. */
  ready: boolean;
  gone: boolean;
  /** In seconds on the cluster's clock. */
  createdAt: number;
  readyAt: number;
  /** In simulated seconds. */
  boundAt: number;
}

/** What pods belong to: a workload's controller, or the lone pod's stand-in for one. */
export interface Owner {
  /** Its index in the timeline's workloads. */
  readonly index: number;
  readonly record: WorkloadRecord;
  /** Those not yet gone, terminating ones included. */
  readonly pods: Set<Pod>;
  /** Replicas wanted. */
  desired(): number;
  /** Takes one step towards what is wanted. */
  sync(): Work;
}

export function isActive(pod: Pod): boolean {
  return !pod.gone && !pod.terminating;
}

export function isAvailable(pod: Pod): boolean {
  return isActive(pod) && pod.ready && pod.node?.state.ready === true;
}

export function isPending(pod: Pod): boolean {
  return isActive(pod) && !pod.node;
}
