import { groupBy } from "../../model/collections.ts";
import { draw } from "../../model/hash.ts";
import { DELETION_COST } from "../../model/well-known.ts";
import type { Cluster } from "../cluster.ts";
import { isAvailable, type Pod } from "../state.ts";

const PHASES = ["Pending", "Unknown"];

/** Ages are compared by their power of two, and by chance within one. */
function ageBucket(seconds: number): number {
  return Math.floor(Math.log2(Math.max(1, seconds) * 1e9));
}

/** The ReplicaSet controller's choice. `related` are the active pods of all the owner's revisions. */
export function firstToGo(pods: readonly Pod[], count: number, related: readonly Pod[], cluster: Cluster): Pod[] {
  if (count <= 0) return [];
  const neighbours = groupBy(related, ({ node }) => node);
  const now = cluster.now();
  const ranked = pods.map((pod) => {
    const status = pod.node?.state.name === pod.listed?.spec.nodeName ? pod.listed?.status : undefined;
    const phase = PHASES.indexOf(status?.phase ?? "Running");
    const ranks = [
      pod.node ? 1 : 0,
      phase < 0 ? PHASES.length : phase,
      isAvailable(pod) ? 1 : 0,
      Number(pod.template.annotations[DELETION_COST]) || 0,
      -(neighbours.get(pod.node)?.length ?? 0),
      isAvailable(pod) ? ageBucket(now - pod.readyAt) : 0,
      -Math.max(0, ...(status?.containerStatuses ?? []).map(({ restartCount = 0 }) => restartCount)),
      ageBucket(now - pod.createdAt),
      draw(cluster.seed, `uid ${pod.key}`),
    ];
    return { pod, ranks };
  });
  ranked.sort((a, b) => {
    const differing = a.ranks.findIndex((rank, i) => rank !== b.ranks[i]);
    return differing < 0 ? 0 : a.ranks[differing]! - b.ranks[differing]!;
  });
  return ranked.slice(0, count).map(({ pod }) => pod);
}
