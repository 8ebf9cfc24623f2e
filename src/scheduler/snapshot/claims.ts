import type { FieldRef } from "../../model/field.ts";
import type { Labels, NodeSelector } from "../../model/pod.ts";
import type { PodInfo } from "../pod.ts";

/** A PersistentVolumeClaim, as far as it limits where a pod can go. */
export interface Claim {
  /** Why no pod can use it, in the scheduler's words. */
  refusal?: string;
  /** The volume that it is bound to, if that is known. Otherwise its first pod fixes its zone. */
  volume?: { name: string; labels: Labels; nodeAffinity?: NodeSelector; source: FieldRef };
  /** Where its StorageClass can make a volume. */
  allowedTopologies?: { selector: NodeSelector; source: FieldRef };
  readWriteOncePod?: boolean;
  source?: FieldRef;
  /** The pod that first mounted it, and that pod's zone. */
  first?: { pod: PodInfo; zone: string | undefined };
  users: Set<PodInfo>;
}
