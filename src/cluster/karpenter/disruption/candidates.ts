// The nodes that Karpenter may think of removing. Follows disruption/types.go and the methods' ShouldDisrupt.
import { sumOf } from "../../../model/collections.ts";
import { CAPACITY_TYPE, DO_NOT_DISRUPT, type KarpenterNodePool } from "../../../model/karpenter.ts";
import { INSTANCE_TYPE } from "../../../model/machine.ts";
import { ZONE } from "../../../model/well-known.ts";
import type { ClusterNode } from "../../state/pods-and-nodes.ts";
import type { ManagedNode } from "../managed-nodes.ts";
import type { KarpenterMoment } from "../moment.ts";
import { evictionCost, holdOn, isDrained, isMovable } from "./eviction.ts";
import type { Stay } from "./stay.ts";

export interface DisruptionCandidate {
  node: ClusterNode;
  managed: ManagedNode;
  pool: KarpenterNodePool;
  /** An hour; 0 if unknown. */
  price: number;
  /** Of disrupting it. */
  cost: number;
}

export function costOf({ pods }: ClusterNode): number {
  return 1 + sumOf(pods.filter(isMovable), evictionCost);
}

export function isEmpty({ cost }: DisruptionCandidate): boolean {
  return cost <= 1;
}

/** What rules the node out for every method. */
export function whyNoCandidate(
  node: ClusterNode,
  own: ManagedNode,
  { cluster, managed, timers }: KarpenterMoment,
): Stay | undefined {
  const [forcedAt, until] = [managed.deleting.get(node), managed.nominatedUntil(node)];
  if (forcedAt !== undefined)
    return { kind: "deleting", until: forcedAt, hold: holdOn(node.pods.filter(isDrained), cluster, managed.start) };
  if (own.startupTaints) return { kind: "uninitialized" };
  if (until > timers) return { kind: "nominated", until };
  if (node.annotations[DO_NOT_DISRUPT] === "true") return { kind: "node-annotation" };
  if (!own.pool) return { kind: "no-pool" };
  return own.pool.spec.replicas === undefined ? undefined : { kind: "static-pool" };
}

/** What rules it out for emptiness, if it is empty, and otherwise for consolidation. */
export function whyNotConsolidated(
  candidate: DisruptionCandidate,
  { setup, managed, timers }: KarpenterMoment,
): Stay | undefined {
  const { node, pool } = candidate;
  const { labels } = node.state;
  const until = managed.consolidatableAt(node);
  if (until === undefined) return { kind: "never" };
  if (!isEmpty(candidate)) {
    const [type = "", key] = [labels[INSTANCE_TYPE], [CAPACITY_TYPE, ZONE].find((each) => labels[each] === undefined)];
    if (!setup.catalog.named(type)) return { kind: "unknown-type", type };
    if (key) return { kind: "no-label", key };
    if (pool.spec.disruption?.consolidationPolicy === "WhenEmpty") return { kind: "not-empty" };
  }
  return until > timers ? { kind: "too-soon", until } : undefined;
}
