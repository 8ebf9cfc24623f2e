// RemoveDuplicates (pkg/framework/plugins/removeduplicates).
import { groupBy } from "../../model/collections.ts";
import type { Violation } from "../../model/descheduler.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import { isOwned } from "./evictor.ts";
import { admits } from "./fits.ts";
import { podsInScope, type StrategyContext } from "./strategy.ts";

/** A Deployment's pods name their ReplicaSet as their owner, and there is one for each revision. */
function ownerOf({ owner: { record, index }, revision }: ClusterPod): { kind: string; key: string } {
  return record.kind === "Deployment"
    ? { kind: "ReplicaSet", key: `${index} ${revision}` }
    : { kind: record.kind, key: `${index}` };
}

function groupOf(pod: ClusterPod): string {
  return `${ownerOf(pod).key} ${pod.template.spec.containers.map(({ image }) => image).sort()}`;
}

/** The pods beyond each node's even share. Free room is not considered. */
function surplusAmong(
  pods: readonly ClusterPod[],
  nodes: readonly ClusterNode[],
): [ClusterPod, Violation, ClusterNode[]][] {
  return [...groupBy(pods, groupOf).values()].flatMap((group) => {
    const byNode = groupBy(group, ({ node }) => node!);
    const targets = byNode.size < group.length ? nodes.filter((node) => admits(group[0]!, node)) : [];
    if (targets.length < 2) return [];
    const most = Math.ceil(group.length / targets.length);
    const emptier = targets.filter((node) => (byNode.get(node)?.length ?? 0) < most);
    return [...byNode.values()].flatMap((held) =>
      held
        .slice(most)
        .map((pod): [ClusterPod, Violation, ClusterNode[]] => [
          pod,
          { kind: "duplicate", count: held.length, most },
          emptier,
        ]),
    );
  });
}

export function removeDuplicates(context: StrategyContext): void {
  const { pass, evictor, args } = context;
  const owned = podsInScope(context).filter(
    (pod) => isOwned(pod) && !args.excludeOwnerKinds?.includes(ownerOf(pod).kind),
  );
  const protections = new Map(owned.map((pod) => [pod, evictor.protectionOf(pod) ?? evictor.lastObjectionTo(pod)]));
  const evictable = owned.filter((pod) => !protections.get(pod));
  for (const [pod, violation, wanted] of surplusAmong(evictable, pass.nodes)) context.evict(pod, violation, wanted);
  for (const [pod, violation] of surplusAmong(owned, pass.nodes)) {
    const protection = protections.get(pod);
    if (protection) context.spare(pod, violation, protection);
  }
}
