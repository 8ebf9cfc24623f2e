// Follows ActivePodsWithRanks in pkg/controller/controller_utils.go.
import { draw } from "../../model/hash.ts";
import type { Pod as PodObject } from "../../model/objects.ts";
import { DELETION_COST } from "../../model/well-known.ts";
import type { Cluster } from "../state/cluster.ts";
import { type ClusterPod, isAvailable } from "../state/pods-and-nodes.ts";

const PHASES = ["Pending", "Unknown"];

/** Ages are compared by their power of two, and by chance within one. */
function ageBucket(seconds: number): number {
  return Math.floor(Math.log2(Math.max(1, seconds) * 1e9));
}

/** A listed pod's status holds while it is where it was found. */
function statusOf({ node, listed }: ClusterPod): PodObject["status"] {
  return node?.state.name === listed?.spec.nodeName ? listed?.status : undefined;
}

function phaseRank(pod: ClusterPod): number {
  const phase = PHASES.indexOf(statusOf(pod)?.phase ?? "Running");
  return phase < 0 ? PHASES.length : phase;
}

/** Where a pod's ranks have the negated count of its owner's pods on its node. */
export const NEIGHBOURS = 4;

/** What the ReplicaSet controller compares, in turn. The pod with the lowest goes first, and no two pods tie. */
export function ranksOf(pod: ClusterPod, cluster: Cluster): number[] {
  const now = cluster.now();
  const available = isAvailable(pod);
  return [
    pod.node ? 1 : 0,
    phaseRank(pod),
    available ? 1 : 0,
    Number(pod.template.annotations[DELETION_COST]) || 0,
    0,
    available ? ageBucket(now - pod.readyAt) : 0,
    -Math.max(0, ...(statusOf(pod)?.containerStatuses ?? []).map(({ restartCount = 0 }) => restartCount)),
    ageBucket(now - pod.createdAt),
    draw(cluster.seed, `uid ${pod.key}`),
    pod.index,
  ];
}

export function compareRanks(a: readonly number[], b: readonly number[]): number {
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return a[i]! - b[i]!;
  return 0;
}

/** The choice of a controller that has no revisions side by side, and so counts no neighbours. */
export function firstToGo(pods: readonly ClusterPod[], count: number, cluster: Cluster): ClusterPod[] {
  if (count <= 0) return [];
  const ranked = pods.map((pod) => ({ pod, ranks: ranksOf(pod, cluster) }));
  return ranked
    .sort((a, b) => compareRanks(a.ranks, b.ranks))
    .slice(0, count)
    .map(({ pod }) => pod);
}
