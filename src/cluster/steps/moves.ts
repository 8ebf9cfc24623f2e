// What an upgrade did to each workload.
import { ensure, groupBy } from "../../model/collections.ts";
import type { UpgradedWorkload } from "../../model/upgrade.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { matchesNodeRules } from "../../scheduler/plugins/node-affinity.ts";
import type { Cluster } from "../state/cluster.ts";
import type { ClusterPod, Owner } from "../state/pods-and-nodes.ts";

/** A replacement has a new name, so each new pod takes over the count of one that its owner has lost. */
function movesSince({ journal }: Cluster, start: number, firstNew: number): Map<ClusterPod, number> {
  const moves = new Map<ClusterPod, number>();
  const lost = new Map<Owner, ClusterPod[]>();
  for (const event of journal.events.slice(start)) {
    const pod = "pod" in event ? journal.pods[event.pod]! : undefined;
    if (!pod) continue;
    const earlier = ensure(lost, pod.owner, () => []);
    if (pod.index >= firstNew && !moves.has(pod)) {
      const namesake = earlier.findIndex(({ key }) => key === pod.key);
      const [replaced] = earlier.splice(Math.max(0, namesake), 1);
      moves.set(pod, replaced ? (moves.get(replaced) ?? 0) + 1 : 0);
    }
    if (event.kind === "removed") earlier.push(pod);
  }
  return moves;
}

/** `start` and `firstNew` are the counts of events and of pods when the upgrade began. */
export function upgradedWorkloads(cluster: Cluster, start: number, firstNew: number): UpgradedWorkload[] {
  const moves = movesSince(cluster, start, firstNew);
  const zonesByRules = new Map<string, string[]>();
  const zonesFor = ({ template }: ClusterPod): string[] =>
    ensure(zonesByRules, template.nodeRulesKey, () => {
      const open = cluster.nodes().filter(({ state }) => matchesNodeRules(template.spec, state));
      return [...new Set(open.flatMap(({ state }) => zoneOf(state.labels) ?? []))].sort();
    });

  const workloads = [...cluster.touched].flatMap(([owner, { before, fewest }]): UpgradedWorkload[] => {
    const { kind, namespace, name } = owner.record;
    if (kind === "DaemonSet" || fewest >= before) return [];
    const pods = [...owner.pods];
    const byZone = groupBy(pods, ({ node }) => node && zoneOf(node.state.labels));
    const zones = pods
      .slice(-1)
      .flatMap(zonesFor)
      .map((zone) => [zone, byZone.get(zone)?.length ?? 0] as const);
    const counts = zones.map(([, count]) => count);
    return [
      {
        workload: `${namespace}/${name}`,
        replicas: Math.max(before, owner.desired()),
        fewest,
        moves: Object.fromEntries(pods.flatMap((pod) => (moves.get(pod) ? [[pod.key, moves.get(pod)!]] : []))),
        zones: Object.fromEntries(zones),
        skew: counts.length > 0 ? Math.max(...counts) - Math.min(...counts) : 0,
      },
    ];
  });
  return workloads.sort((a, b) => a.fewest / a.replicas - b.fewest / b.replicas || b.replicas - a.replicas);
}
