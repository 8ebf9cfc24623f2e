import type { FieldRef } from "../../model/field.ts";
import type { Labels, NodeSelector } from "../../model/pod.ts";
import type { RejectionCause } from "../../model/rejection.ts";
import { matchesNodeSelector } from "../../model/selector.ts";
import type { NodeState } from "../../model/timeline.ts";
import type { PodInfo } from "../node.ts";
import { zoneOf } from "../node.ts";

export interface BoundVolume {
  name: string;
  labels: Labels;
  nodeAffinity?: NodeSelector;
  source: FieldRef;
  /** A claim has been bound to it during the run. */
  taken?: boolean;
}

/** A PersistentVolumeClaim, as far as it limits where a pod can go. */
export interface Claim {
  /** Why no pod can use it. */
  refusal?: RejectionCause;
  /** The volume that it is bound to, if that is known. Otherwise its first pod fixes its zone. */
  volume?: BoundVolume;
  /** Where its StorageClass can make a volume. */
  allowedTopologies?: { selector: NodeSelector; source: FieldRef };
  /** Its StorageClass makes no volumes, so it must take one of these. */
  candidates?: readonly BoundVolume[];
  readWriteOncePod?: boolean;
  source?: FieldRef;
  /** The pod that first mounted it, and that pod's zone. */
  first?: { pod: PodInfo; zone: string | undefined };
  users: Set<PodInfo>;
}

export function freeVolumeFor({ candidates = [] }: Claim, node: NodeState): BoundVolume | undefined {
  return candidates.find(
    ({ taken, nodeAffinity }) => !taken && (!nodeAffinity || matchesNodeSelector(nodeAffinity, node)),
  );
}

/** Binds a claim that was waiting for its first pod. */
export function mount(claim: Claim, pod: PodInfo, node: NodeState): void {
  if (claim.first) return;
  claim.first = { pod, zone: zoneOf(node.labels) };
  if (!claim.candidates) return;
  claim.volume = freeVolumeFor(claim, node);
  if (claim.volume) claim.volume.taken = true;
}

/** Undoes `mount`, for winding a run back. */
export function unmount(claim: Claim, pod: PodInfo): void {
  if (claim.first?.pod !== pod) return;
  claim.first = undefined;
  if (!claim.candidates || !claim.volume) return;
  claim.volume.taken = false;
  claim.volume = undefined;
}
