// Follows pkg/controller/tainteviction/taint_eviction.go.
import type { Taint } from "../../model/pod.ts";
import { tolerates } from "../../model/taint.ts";
import type { Cluster } from "../state/cluster.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";

const NEVER = Number.POSITIVE_INFINITY;

/** Adds the taints, each replacing one of its key and effect. A NoExecute taint starts the clock on the node's pods. */
export function addTaints(
  cluster: Cluster,
  node: ClusterNode,
  taints: readonly Taint[],
  change: Parameters<Cluster["changeNode"]>[1] = {},
): void {
  const stays = (old: Taint): boolean => !taints.some(({ key, effect }) => key === old.key && effect === old.effect);
  const evicting = taints
    .filter(({ effect }) => effect === "NoExecute")
    .map((taint) => ({ taint, since: cluster.time }));
  cluster.undo.save(node);
  node.evicting = [...node.evicting.filter(({ taint }) => stays(taint)), ...evicting];
  cluster.changeNode(node, { ...change, taints: [...node.state.taints.filter(stays), ...taints] });
  if (evicting.length === 0) return;
  for (const pod of node.pods.filter((other) => secondsTolerated(other, node) <= 0)) cluster.deletePod(pod, "tainted");
}

export function removeTaints(
  cluster: Cluster,
  node: ClusterNode,
  keys: readonly string[],
  change: Parameters<Cluster["changeNode"]>[1] = {},
): void {
  cluster.undo.save(node);
  node.evicting = node.evicting.filter(({ taint }) => !keys.includes(taint.key));
  cluster.changeNode(node, { ...change, taints: node.state.taints.filter(({ key }) => !keys.includes(key)) });
}

/** Only the first toleration that matches a taint counts for it. */
function secondsTolerated({ template: { spec } }: ClusterPod, { evicting }: ClusterNode): number {
  const seconds = evicting.map(({ taint }) => {
    const toleration = spec.tolerations?.find((candidate) => tolerates(candidate, taint));
    return toleration ? (toleration.tolerationSeconds ?? NEVER) : 0;
  });
  return Math.min(...seconds);
}

function deadlines(cluster: Cluster): { pod: ClusterPod; at: number }[] {
  return cluster.snapshot.taintedNodes().flatMap(({ index }) => {
    const node = cluster.journal.nodes[index]!;
    const since = node.evicting[0]?.since;
    if (since === undefined) return [];
    return node.pods.flatMap((pod) => {
      const seconds = secondsTolerated(pod, node);
      // A pod that came after the taint without time to stay would be evicted and come back for ever.
      return pod.terminating || seconds <= 0 ? [] : { pod, at: Math.max(since, pod.boundAt) + seconds };
    });
  });
}

/** The simulated time at which the next toleration runs out; Infinity if none will. */
export function nextEviction(cluster: Cluster): number {
  return deadlines(cluster).reduce((earliest, { at }) => Math.min(earliest, at), NEVER);
}

export function evictDue(cluster: Cluster): void {
  for (const { pod, at } of deadlines(cluster)) if (at <= cluster.time) cluster.deletePod(pod, "tainted");
}
