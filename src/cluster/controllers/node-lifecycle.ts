// Follows pkg/controller/nodelifecycle/node_lifecycle_controller.go, with its default flags.
import { countOf, groupBy } from "../../model/collections.ts";
import type { Taint } from "../../model/pod.ts";
import { labelOf } from "../../model/selector.ts";
import { UNREACHABLE_TAINT } from "../../model/well-known.ts";
import { zoneKeyOf, zoneOf } from "../../scheduler/node.ts";
import type { Cluster } from "../state/cluster.ts";
import type { ClusterNode } from "../state/pods-and-nodes.ts";

/** How long the controller bears a node's silence. */
export const GRACE_SECONDS = 50;
export const LARGE_ZONE = 50;
const UNHEALTHY_SHARE = 0.55;
const EXCLUDED = "node.kubernetes.io/exclude-disruption";
const NEVER = Number.POSITIVE_INFINITY;

/** Between one node's eviction and the next in a zone. */
export const SECONDS_APART = { normal: 10, slowed: 100, stopped: NEVER, "all-down": NEVER } as const;

export interface ZoneHealth {
  /** Undefined for the nodes that have no zone. */
  zone: string | undefined;
  down: number;
  size: number;
  pace: keyof typeof SECONDS_APART;
  /** When the last of its failed nodes begins to evict; Infinity if one never will. */
  last: number;
}

function isEviction({ key, effect }: Taint): boolean {
  return key === UNREACHABLE_TAINT && effect === "NoExecute";
}

function evictsFrom({ evicting }: ClusterNode): number {
  return evicting.find(({ taint }) => isEviction(taint))?.since ?? NEVER;
}

function isDown({ state, noticedAt }: ClusterNode): boolean {
  return !state.ready || noticedAt !== undefined;
}

/** The node shows as down, with its taints, at once. Its pods' time runs from `since`. */
function schedule(cluster: Cluster, node: ClusterNode, since: number): void {
  const before = evictsFrom(node);
  if (since === before && !node.state.ready) return;
  const noExecute: Taint[] = since === NEVER ? [] : [{ key: UNREACHABLE_TAINT, effect: "NoExecute" }];
  cluster.undo.save(node);
  node.evicting = [
    ...node.evicting.filter(({ taint }) => !isEviction(taint)),
    ...noExecute.map((taint) => ({ taint, since })),
  ];
  if (!node.state.ready && (since === NEVER) === (before === NEVER)) return;
  const others = node.state.taints.filter(({ key }) => key !== UNREACHABLE_TAINT);
  const taints: Taint[] = [...others, { key: UNREACHABLE_TAINT, effect: "NoSchedule" }, ...noExecute];
  cluster.changeNode(node, { ready: false, taints });
}

/** A zone that is wholly down is taken to be lost, and one that is mostly down to be cut off. */
function paceOf(down: number, size: number): ZoneHealth["pace"] {
  if (down === size || down <= 2 || down / size < UNHEALTHY_SHARE) return "normal";
  return size > LARGE_ZONE ? "slowed" : "stopped";
}

/**
 * Gives each failed node its turn to evict, by how much of its zone is down. Nodes whose turn has come keep it, unless
 * every node is down. It returns the zones that have a failed node.
 */
export function paceEvictions(cluster: Cluster): ZoneHealth[] {
  const nodes = cluster.nodes();
  if (!nodes.some(({ noticedAt }) => noticedAt !== undefined)) return [];
  const counts = ({ state }: ClusterNode): boolean => labelOf(state.labels, EXCLUDED) === undefined;
  const allDown = nodes.every((node) => isDown(node) || !counts(node));
  const zones = cluster.snapshot.layoutMemo("nodesByZone", "", () =>
    [...groupBy(nodes, ({ state }) => zoneKeyOf(state.labels)).values()].map((members) => ({
      members,
      counted: members.filter(counts),
    })),
  );
  return zones.flatMap(({ members, counted }) => {
    const failed = members.filter(({ noticedAt }) => noticedAt !== undefined);
    if (failed.length === 0) return [];
    const down = countOf(counted, isDown);
    const pace = allDown ? "all-down" : paceOf(down, counted.length);
    const apart = SECONDS_APART[pace];
    const queued = groupBy(failed, (node) => allDown || evictsFrom(node) > cluster.time);
    let last = (queued.get(false) ?? []).reduce((latest, node) => Math.max(latest, evictsFrom(node)), -NEVER);
    for (const node of (queued.get(true) ?? []).sort((a, b) => a.noticedAt! - b.noticedAt!)) {
      last = apart === NEVER ? NEVER : Math.max(node.noticedAt!, last + apart, cluster.time);
      schedule(cluster, node, last);
    }
    return [{ zone: zoneOf(members[0]!.state.labels), down, size: counted.length, pace, last }];
  });
}
