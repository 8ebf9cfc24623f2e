import type { FieldRef } from "../../model/field.ts";
import type { Labels, NodeSelector } from "../../model/pod.ts";
import type { RejectionCause } from "../../model/rejection.ts";
import { labelOf, matchesNodeSelector, type Selector } from "../../model/selector.ts";
import type { VolumeScope } from "../../model/storage-drivers.ts";
import type { NodeState } from "../../model/timeline.ts";
import { type NodeInfo, type PodInfo, zoneOf } from "../node.ts";

/** How a volume gets onto a node. */
export interface Attachment {
  /** The CSI driver against whose limit it counts, and its name for the volume. */
  driver?: string;
  handle: string;
  /** It attaches to one node at a time. */
  exclusive: boolean;
  /** Its driver asks that pods be kept off the nodes that lack it. */
  mustBeInstalled?: boolean;
}

export interface BoundVolume {
  name: string;
  labels: Labels;
  nodeAffinity?: NodeSelector;
  attachment: Attachment;
  /** In bytes. */
  size?: number;
  source: FieldRef;
  /** A claim has been bound to it during the run. */
  taken?: boolean;
}

export interface StorageCapacity {
  topology: Selector;
  /** In bytes: the largest volume that can be made, and the room for all of them. */
  largest: number;
  total: number;
  source: FieldRef;
}

/** Where a StorageClass makes volumes. */
export interface Provisioning {
  scope: VolumeScope;
  allowedTopologies?: { selector: NodeSelector; source: FieldRef };
  /** Absent unless the driver reports them. */
  capacities?: readonly StorageCapacity[];
}

/** A PersistentVolumeClaim, as far as it limits where a pod can go. One that nothing describes is a new zonal disk. */
export interface Claim {
  /** Why no pod can use it. */
  refusal?: RejectionCause;
  /** The volume that it is bound to, if that is listed. */
  volume?: BoundVolume;
  /** While it waits for its first pod: the listed volumes that suit it and that the node reaches, smallest first. */
  candidatesOn?(node: NodeState): readonly BoundVolume[];
  /** Null when its class makes no volumes. */
  provisioning?: Provisioning | null;
  /** Of a volume that is made for it. */
  attachment?: Attachment;
  /** In bytes. */
  size?: number;
  className?: string;
  /** Only the scheduler binds it, or has it made. */
  awaitsScheduler?: boolean;
  /** The node that the scheduler has chosen for it already. */
  selectedNode?: string;
  readWriteOncePod?: boolean;
  source?: FieldRef;
  /** The pod that first mounted it, and that pod's node. */
  first?: { pod: PodInfo; node: NodeState };
  /** Where an exclusive volume is attached. The scheduler does not look at this. */
  attachedTo?: NodeInfo;
  /** Listed pods run with it on two nodes, so its driver lets them. */
  seenOnTwoNodes?: boolean;
  users: Set<PodInfo>;
}

export function attachmentOf({ volume, attachment }: Claim): Attachment | undefined {
  return volume?.attachment ?? attachment;
}

/**
 * The node as a storage driver sees it. A driver labels each real node with a zone key of its own, so a node that is
 * not listed has its zone under each such key that is asked for.
 */
export function seenByDriver(node: NodeState, asked: readonly { key: string }[]): NodeState {
  const zone = node.source.object.startsWith("Node/") ? undefined : zoneOf(node.labels);
  if (zone === undefined) return node;
  const missing = asked.filter(({ key }) => /[/.-]zone$/.test(key) && labelOf(node.labels, key) === undefined);
  if (missing.length === 0) return node;
  return { ...node, labels: { ...node.labels, ...Object.fromEntries(missing.map(({ key }) => [key, zone])) } };
}

export function seenBySelector(node: NodeState, { nodeSelectorTerms }: NodeSelector): NodeState {
  return seenByDriver(
    node,
    nodeSelectorTerms.flatMap(({ matchExpressions = [] }) => matchExpressions),
  );
}

export function reaches(node: NodeState, selector: NodeSelector | undefined): boolean {
  return (
    !selector || matchesNodeSelector(selector, node) || matchesNodeSelector(selector, seenBySelector(node, selector))
  );
}

/** `chosen` are those that the pod's other claims take. */
export function freeVolumeFor(
  claim: Claim,
  node: NodeState,
  chosen?: ReadonlySet<BoundVolume>,
): BoundVolume | undefined {
  return claim.candidatesOn?.(node).find((volume) => !volume.taken && !chosen?.has(volume));
}

/** The order in which a pod's claims choose their volumes. */
export function smallestFirst(a: Claim, b: Claim): number {
  return (a.size ?? 0) - (b.size ?? 0);
}

/** Binds a claim that was waiting for its first pod. */
export function mount(claim: Claim, pod: PodInfo, node: NodeState): void {
  if (claim.first) return;
  claim.first = { pod, node };
  if (!claim.candidatesOn) return;
  claim.volume = freeVolumeFor(claim, node);
  if (claim.volume) claim.volume.taken = true;
}

/** Undoes `mount`, for winding a run back. */
export function unmount(claim: Claim, pod: PodInfo): void {
  if (claim.first?.pod !== pod) return;
  claim.first = undefined;
  if (!claim.candidatesOn || !claim.volume) return;
  claim.volume.taken = false;
  claim.volume = undefined;
}
