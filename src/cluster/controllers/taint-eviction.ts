// Follows pkg/controller/tainteviction/taint_eviction.go.
import type { Taint } from "../../model/pod.ts";
import { tolerates } from "../../model/taint.ts";
import type { Cluster } from "../state/cluster.ts";
import { type ClusterNode, type ClusterPod, isActive } from "../state/pods-and-nodes.ts";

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

interface Deadline {
  pod: ClusterPod;
  at: number;
}

/** The soonest is last. */
function deadlines(cluster: Cluster): Deadline[] {
  const all: Deadline[] = [];
  for (const { index } of cluster.snapshot.taintedNodes()) {
    const node = cluster.journal.nodes[index]!;
    const since = node.evicting[0]?.since;
    if (since === undefined) continue;
    for (const pod of node.pods) {
      const seconds = pod.terminating ? NEVER : secondsTolerated(pod, node);
      // A pod that came after the taint without time to stay would be evicted and come back for ever.
      if (seconds > 0 && seconds < NEVER) all.push({ pod, at: Math.max(since, pod.boundAt) + seconds });
    }
  }
  return all.sort((a, b) => a.at - b.at).reverse();
}

/** The tolerations that run out during one wait. A zone loses its pods node by node, so they are not sought each time. */
export class Evictions {
  private due: Deadline[];
  private eventsSeen: number;
  private readonly cluster: Cluster;

  constructor(cluster: Cluster) {
    this.cluster = cluster;
    this.due = deadlines(cluster);
    this.eventsSeen = cluster.journal.events.length;
  }

  /** The simulated time at which the next runs out; Infinity if none will. */
  next(): number {
    const { events, nodes } = this.cluster.journal;
    const isOutdated = events.slice(this.eventsSeen).some((event) => {
      if (event.kind === "bound" || event.kind === "assigned") return nodes[event.node]!.evicting.length > 0;
      return event.kind === "node-changed";
    });
    this.eventsSeen = events.length;
    if (isOutdated) this.due = deadlines(this.cluster);
    const { due } = this;
    while (due.length > 0 && !isActive(due.at(-1)!.pod)) due.pop();
    return due.at(-1)?.at ?? NEVER;
  }

  evictDue(): void {
    while (this.next() <= this.cluster.time) this.cluster.deletePod(this.due.pop()!.pod, "tainted");
  }
}
