// Resources that are free, but that no pod of this cluster could use.
import { admits, NodeFit, usageOf } from "../../cluster/descheduler/fits.ts";
import type { LiveCluster } from "../../cluster/live-cluster.ts";
import type { ClusterNode, ClusterPod } from "../../cluster/state/pods-and-nodes.ts";
import { ensure, groupBy } from "../../model/collections.ts";

export interface StrandedResource {
  resource: string;
  /** Millicores, bytes or devices: what is stranded, and all that is free. */
  amount: number;
  free: number;
  /** The nodes that it is on, by what has run out there. Under `null` are those whose taints or labels keep the pods off. */
  causes: { lacks: string | null; nodes: string[] }[];
}

/** One pod of each shape. A DaemonSet's pods are no takers, since a node has only one. */
function shapesOf({ plane }: LiveCluster): ClusterPod[] {
  const pods = plane.cluster.owners.flatMap(({ record, pods }) =>
    record.kind === "DaemonSet" ? [] : [...pods].slice(-1),
  );
  const shapes = groupBy(
    pods,
    ({ template }) => `${[...template.requests]} ${template.nodeRulesKey} ${template.tolerationsKey}`,
  );
  return [...shapes.values()].map((alike) => alike[0]!);
}

/** Rules about other pods are not asked, so this is the least that is stranded. */
export function strandedOf(cluster: LiveCluster): StrandedResource[] {
  const shapes = shapesOf(cluster);
  const fit = new NodeFit();
  const freeOn = (node: ClusterNode, resource: string): number =>
    Math.max(0, (node.allocatable.get(resource) ?? 0) - (fit.usageOn(node).get(resource) ?? 0));
  const lacksOn = (node: ClusterNode, pod: ClusterPod): string | undefined =>
    usageOf(pod).find(([resource, amount]) => amount > freeOn(node, resource))?.[0];
  const nodes = cluster.plane.cluster.nodes().filter(({ state }) => state.ready && !state.unschedulable);
  const requested = new Set(
    shapes.flatMap(({ template }) => [...template.requests].flatMap(([name, amount]) => (amount > 0 ? name : []))),
  );

  return [...requested].flatMap((resource): StrandedResource[] => {
    const takers = shapes.filter(({ template }) => template.requests.get(resource));
    const causes = new Map<string | null, string[]>();
    let [amount, free] = [0, 0];
    for (const node of nodes) {
      const here = freeOn(node, resource);
      free += here;
      if (here === 0 || takers.some((pod) => admits(pod, node) && !lacksOn(node, pod))) continue;
      const lacks = takers.filter((pod) => admits(pod, node)).map((pod) => lacksOn(node, pod)!);
      amount += here;
      ensure(causes, lacks.find((name) => name !== resource) ?? lacks[0] ?? null, () => []).push(node.state.name);
    }
    return amount > 0
      ? [{ resource, amount, free, causes: [...causes].map(([lacks, nodes]) => ({ lacks, nodes })) }]
      : [];
  });
}
