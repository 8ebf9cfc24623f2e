import { countOf, groupBy, sumOf } from "../../model/collections.ts";
import type { NodePool } from "../../model/scenario.ts";
import { NOT_READY_TAINT } from "../../model/well-known.ts";
import { zoneOf } from "../../scheduler/node.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { ClusterNode } from "../state/pods-and-nodes.ts";
import { autoscaledAmong } from "./autoscaled.ts";
import type { Settings } from "./settings.ts";

/** An autoscaled pool. Its limits hold for all its zones together. */
export interface Pool {
  name: string;
  object: NodePool;
  min: number;
  max: number;
  groups: NodeGroup[];
}

/** The part of a pool that lies in one zone. */
export interface NodeGroup {
  name: string;
  pool: Pool;
  zone: string | undefined;
  members: Set<ClusterNode>;
}

/** What every part of the autoscaler works with. */
export interface AutoscalingContext {
  plane: ControlPlane;
  settings: Settings;
  pools: readonly Pool[];
  groups: readonly NodeGroup[];
  groupOf: Map<ClusterNode, NodeGroup>;
}

function poolOf(object: NodePool, nodes: readonly ClusterNode[]): Pool {
  const { name } = object.metadata;
  const { min = 0, max = 0, zones: written = [], node } = object.spec ?? {};
  const pool: Pool = { name, object, min, max, groups: [] };
  const byZone = groupBy(nodes, ({ state }) => zoneOf(state.labels));
  const zones = new Set([...written, ...byZone.keys()]);
  if (zones.size === 0) zones.add(zoneOf(node?.labels ?? {}));
  pool.groups = [...zones].map((zone) => ({
    name: zones.size > 1 && zone !== undefined ? `${name}/${zone}` : name,
    pool,
    zone,
    members: new Set(byZone.get(zone)),
  }));
  return pool;
}

export function autoscaledPools({ objects, cluster }: ControlPlane): Pool[] {
  const autoscaled = autoscaledAmong(objects);
  if (autoscaled.length === 0) return [];
  const nodes = groupBy(cluster.nodes(), ({ state }) => state.pool);
  return autoscaled.map((object) => poolOf(object, nodes.get(object.metadata.name) ?? []));
}

export function sizeOf({ groups }: Pool): number {
  return sumOf(groups, ({ members }) => members.size);
}

export function headroomOf(pool: Pool): number {
  return Math.max(0, pool.max - sizeOf(pool));
}

export function totalCapacity(nodes: Iterable<ClusterNode>, resource: string): number {
  return sumOf(nodes, ({ capacity }) => capacity.get(resource) ?? 0);
}

const OK_UNREADY_COUNT = 3;

const UNREADY_TAINTS: ReadonlySet<string> = new Set([
  NOT_READY_TAINT,
  "node.kubernetes.io/disk-pressure",
  "node.kubernetes.io/network-unavailable",
]);

/** The autoscaler asks more of a node than its Ready condition. */
export function countsAsReady({ state }: ClusterNode): boolean {
  return state.ready && !state.taints.some(({ key }) => UNREADY_TAINTS.has(key));
}

/** The same test serves for a group and for the whole cluster. */
export function areHealthy(nodes: readonly ClusterNode[], { maxUnreadyPercentage }: Settings): boolean {
  const unready = countOf(nodes, (node) => !countsAsReady(node));
  return unready <= OK_UNREADY_COUNT || unready <= (maxUnreadyPercentage / 100) * nodes.length;
}

/** No node can start in a zone that a step has failed, which puts its groups in back-off. */
export function isZoneDown({ cluster }: ControlPlane, zone: string | undefined): boolean {
  return zone !== undefined && cluster.failedZones.has(zone);
}
