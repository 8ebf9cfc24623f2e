// Follows ActivePodsWithRanks in pkg/controller/controller_utils.go.
import { groupBy } from "../../model/collections.ts";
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

type Rank = (pod: ClusterPod) => number;

/** The first `count` of a stable sort by each rank in turn. A rank is worked out only for pods still in the running. */
function lowest(pods: readonly ClusterPod[], count: number, [rank, ...later]: readonly Rank[]): ClusterPod[] {
  if (!rank || pods.length < 2) return pods.slice(0, count);
  const first = rank(pods[0]!);
  if (pods.every((pod) => rank(pod) === first)) return lowest(pods, count, later);
  const chosen: ClusterPod[] = [];
  for (const [, tied] of [...groupBy(pods, rank)].sort(([a], [b]) => a - b)) {
    if (chosen.length === count) break;
    for (const pod of lowest(tied, count - chosen.length, later)) chosen.push(pod);
  }
  return chosen;
}

/** The ReplicaSet controller's choice. `related` are the active pods of all the owner's revisions. */
export function firstToGo(
  pods: readonly ClusterPod[],
  count: number,
  related: readonly ClusterPod[],
  cluster: Cluster,
): ClusterPod[] {
  if (count <= 0) return [];
  const neighbours = groupBy(related, ({ node }) => node);
  const now = cluster.now();
  return lowest(pods, count, [
    (pod) => (pod.node ? 1 : 0),
    phaseRank,
    (pod) => (isAvailable(pod) ? 1 : 0),
    (pod) => Number(pod.template.annotations[DELETION_COST]) || 0,
    (pod) => -(neighbours.get(pod.node)?.length ?? 0),
    (pod) => (isAvailable(pod) ? ageBucket(now - pod.readyAt) : 0),
    (pod) => -Math.max(0, ...(statusOf(pod)?.containerStatuses ?? []).map(({ restartCount = 0 }) => restartCount)),
    (pod) => ageBucket(now - pod.createdAt),
    (pod) => draw(cluster.seed, `uid ${pod.key}`),
  ]);
}
