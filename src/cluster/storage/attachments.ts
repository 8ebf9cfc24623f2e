// Follows pkg/controller/volume/attachdetach/reconciler/reconciler.go. The scheduler knows nothing of this.
import type { Pod as PodObject } from "../../model/objects.ts";
import type { VolumeWait } from "../../model/volume-wait.ts";
import type { NodeInfo, PodInfo } from "../../scheduler/node.ts";
import { attachmentOf, type Claim } from "../../scheduler/snapshot/claims.ts";
import type { Snapshot } from "../../scheduler/snapshot/snapshot.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";

/** A pod that keeps the volume from the node. One that is stopping lets go, unless no kubelet is there to stop it. */
function holderAgainst({ attachedTo, users }: Claim, node: NodeInfo): PodInfo | undefined {
  if (attachedTo === node) return undefined;
  return attachedTo?.pods.find((pod) => users.has(pod) && !(pod.terminating && attachedTo.state.ready));
}

export function isExclusive(claim: Claim): boolean {
  return attachmentOf(claim)?.exclusive === true && !claim.seenOnTwoNodes;
}

/** The claim needs the scheduler, and no pod that went through the scheduler has used it. */
function isUnbound({ awaitsScheduler, first }: Claim): boolean {
  return awaitsScheduler === true && !first;
}

/** A pod that is written with a node and nothing more stands for one that is yet to be applied. */
export function hasStarted(listed: PodObject | undefined): boolean {
  if (!listed?.spec.nodeName) return false;
  const { metadata, status } = listed;
  return status ? status.phase !== "Pending" : Boolean(metadata.creationTimestamp ?? metadata.ownerReferences);
}

/** Attaches the volumes of a pod that has a node, as far as they are free. Undefined if the pod can start. */
export function attach(pod: ClusterPod, snapshot: Snapshot): VolumeWait | undefined {
  const node = pod.node!;
  let wait: VolumeWait | undefined;
  for (const { key, name } of pod.template.claims) {
    const claim = snapshot.claim(key);
    if (isUnbound(claim)) return { kind: "never-scheduled", claim: name };
    if (!isExclusive(claim)) continue;
    const holder = holderAgainst(claim, node);
    if (!holder?.node) claim.attachedTo = node;
    else {
      const { state } = holder.node;
      wait ??= { kind: "multi-attach", claim: name, node: state.name, holder: holder.key, nodeIsDown: !state.ready };
    }
  }
  return wait;
}

/** For a listed pod that has started, and so has its volumes whatever their access modes say. */
export function noteAttached(pod: ClusterPod, snapshot: Snapshot): void {
  for (const { key } of pod.template.claims) {
    const claim = snapshot.claim(key);
    if (!isExclusive(claim)) continue;
    const holder = holderAgainst(claim, pod.node!);
    if (holder && !holder.terminating && !pod.terminating) claim.seenOnTwoNodes = true;
    else if (!holder || holder.terminating) claim.attachedTo = pod.node;
  }
}

/** The pods that wait for a volume to which this one, on `node`, may have made a difference. Oldest first. */
export function waitingOn(pod: ClusterPod, node: NodeInfo, snapshot: Snapshot): ClusterPod[] {
  const waiting = pod.template.claims.flatMap(({ key }) => {
    const { attachedTo, first, users } = snapshot.claim(key);
    return attachedTo === node || first?.pod === pod ? [...(users as Set<ClusterPod>)].filter(({ wait }) => wait) : [];
  });
  return waiting.sort((a, b) => a.index - b.index);
}
