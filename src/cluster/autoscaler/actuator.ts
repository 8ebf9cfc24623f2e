// The real changes that the autoscaler makes to the cluster.
// Follows cluster-autoscaler/core/scaledown/actuation/actuator.go.
import type { Growth } from "../../model/autoscaler.ts";
import { addTaints, removeTaints } from "../controllers/taint-eviction.ts";
import { evictionBlockers } from "../state/eviction.ts";
import type { ClusterNode, ClusterPod, Work } from "../state/pods-and-nodes.ts";
import type { AutoscalingContext, NodeGroup } from "./groups.ts";
import type { Removable } from "./planner.ts";
import { needsNewHome } from "./pod-rules.ts";
import { DELETION_CANDIDATE, hasTaint, TO_BE_DELETED } from "./taints.ts";
import type { Templates } from "./template.ts";

const MAX_SCALE_DOWN_PARALLELISM = 10;
const MAX_DRAIN_PARALLELISM = 1;

export function* addNodes(
  increases: Map<NodeGroup, number>,
  templates: Templates,
  context: AutoscalingContext,
): Work<Growth[]> {
  const { cluster } = context.plane;
  const taken = new Set(cluster.firstStates.map(({ name }) => name));
  const growth = [...increases].map(([group, count]): Growth => {
    const { pool } = group;
    const nodes: string[] = [];
    for (let number = 1; nodes.length < count; number++) {
      const name = `${pool.name}-${number}`;
      if (taken.has(name) || pool.object.spec?.overrides?.[name]?.removed) continue;
      const node = templates.provision(group, name);
      cluster.addNode(node);
      group.members.add(node);
      context.groupOf.set(node, group);
      taken.add(name);
      nodes.push(name);
    }
    return { group: group.name, pool: pool.name, nodes };
  });
  // DaemonSet pods tolerate a node that is still starting, so they are on it before any other.
  for (const owner of cluster.nodeWatchers) yield* owner.sync();
  return growth;
}

/** Gives the soft taint to the unneeded nodes, and takes it off the others. */
export function markCandidates(
  unneeded: ReadonlyMap<ClusterNode, number>,
  { plane: { cluster }, groupOf }: AutoscalingContext,
): void {
  for (const node of groupOf.keys()) {
    if (hasTaint(node, DELETION_CANDIDATE) === unneeded.has(node)) continue;
    if (unneeded.has(node)) addTaints(cluster, node, [DELETION_CANDIDATE]);
    else removeTaints(cluster, node, [DELETION_CANDIDATE.key]);
  }
}

/** As many of the nodes as that many loops may remove. */
export function batchOf(due: readonly Removable[], loops: number): ClusterNode[] {
  const empty = due.filter((candidate) => candidate.empty);
  const occupied = due.filter((candidate) => !candidate.empty).slice(0, loops * MAX_DRAIN_PARALLELISM);
  return [...empty, ...occupied].slice(0, loops * MAX_SCALE_DOWN_PARALLELISM).map(({ node }) => node);
}

/** Drains the nodes and removes those that empty. One whose evictions a budget refuses is put back in service. */
export function* removeNodes(
  nodes: readonly ClusterNode[],
  react: () => Work,
  context: AutoscalingContext,
): Work<{ removed: ClusterNode[]; undrained: ClusterNode[] }> {
  const { cluster } = context.plane;
  const leaving = (node: ClusterNode): ClusterPod[] =>
    node.pods.filter((pod) => !pod.terminating && needsNewHome(pod, context));
  const cordoned = new Set(nodes.filter(({ state }) => state.unschedulable));
  for (const node of nodes) addTaints(cluster, node, [TO_BE_DELETED], { unschedulable: true });
  // Only the pods that are there now: a replacement that tolerates every taint could come back for ever.
  const evicting = nodes.flatMap(leaving);
  const remains = ({ gone, terminating }: ClusterPod): boolean => !gone && !terminating;
  for (let before = -1; before !== cluster.changes; yield* react()) {
    before = cluster.changes;
    for (const pod of evicting)
      if (remains(pod) && evictionBlockers(cluster, pod).length === 0) cluster.deletePod(pod, "autoscaled");
  }

  const stuck = new Set(evicting.filter(remains).map(({ node }) => node));
  for (const node of nodes)
    if (stuck.has(node)) removeTaints(cluster, node, [TO_BE_DELETED.key], { unschedulable: cordoned.has(node) });
    else {
      cluster.removeNode(node);
      context.groupOf.get(node)?.members.delete(node);
      context.groupOf.delete(node);
    }
  return { removed: nodes.filter((node) => !stuck.has(node)), undrained: nodes.filter((node) => stuck.has(node)) };
}
