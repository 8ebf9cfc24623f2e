// Follows pkg/registry/core/pod/storage/eviction.go.
import { MIRROR_POD } from "../../model/well-known.ts";
import type { Budget } from "./budgets.ts";
import type { Cluster } from "./cluster.ts";
import { type ClusterPod, isAvailable } from "./pods-and-nodes.ts";

export function isMirror({ template, listed }: ClusterPod): boolean {
  return (
    template.annotations[MIRROR_POD] !== undefined ||
    (listed?.metadata.ownerReferences?.some(({ kind }) => kind === "Node") ?? false)
  );
}

/** The budgets that make the API server refuse to evict the pod; none if it may go. */
export function evictionBlockers(cluster: Cluster, pod: ClusterPod): readonly Budget[] {
  const budgets = cluster.budgets.of(pod);
  const [budget] = budgets;
  if (!budget || pod.terminating || (!pod.ready && pod.listed?.status?.phase === "Pending")) return [];
  if (budgets.length > 1) return budgets;
  const { healthy, desired } = budget.status();
  const unreadyMayGo = budget.spec.unhealthyPodEvictionPolicy === "AlwaysAllow" || (healthy >= desired && desired > 0);
  return (!isAvailable(pod) && unreadyMayGo) || budget.disruptionsAllowed() > 0 ? [] : budgets;
}
