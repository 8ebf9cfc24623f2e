// Where each workload's pods are at the end of a run, in numbers and in words.

import type { Simulation } from "../../cluster/results/simulation.ts";
import { ensure, sumOf } from "../../model/collections.ts";
import { frameAt, PENDING } from "../../model/frame.ts";
import { plural } from "../../model/phrase.ts";
import { POD_CONDITIONS, type Timeline, type WorkloadRecord } from "../../model/timeline.ts";
import { zoneOf } from "../../scheduler/node.ts";

export interface Placement {
  /** Pods by node name, and by zone. */
  nodes: Map<string, number>;
  zones: Map<string, number>;
  /** As `namespace/name`. */
  pending: string[];
}

const TERMINATING = POD_CONDITIONS.indexOf("terminating");
const MOST_SPELT_OUT = 6;

/** As a step names it. */
export function workloadKey({ namespace, name }: WorkloadRecord): string {
  return `${namespace}/${name}`;
}

/** By index into the timeline's workloads. */
export function placementsOf(timeline: Timeline, position?: number): Placement[] {
  const { nodes, podNode, podCondition } = frameAt(timeline, position);
  const placements = timeline.workloads.map((): Placement => ({ nodes: new Map(), zones: new Map(), pending: [] }));
  const add = (counts: Map<string, number>, key: string | undefined): void => {
    if (key) counts.set(key, ensure(counts, key, () => 0) + 1);
  };
  podNode.forEach((index, pod) => {
    const placement = placements[timeline.pods.workload[pod]!]!;
    if (index === PENDING) placement.pending.push(timeline.pods.name[pod]!);
    const node = index >= 0 ? nodes[index] : undefined;
    if (!node || podCondition[pod] === TERMINATING) return;
    add(placement.nodes, node.name);
    add(placement.zones, zoneOf(node.labels));
  });
  return placements;
}

export function nodesInUse(placements: readonly Placement[]): number {
  return new Set(placements.flatMap(({ nodes }) => [...nodes.keys()])).size;
}

export function pendingIn(placements: readonly Placement[]): number {
  return sumOf(placements, ({ pending }) => pending.length);
}

/** "all 3 in one zone", "5 + 4 + 1 on 3 nodes". Which domain is which does not matter, unless there is one pod. */
export function shapeOf(placement: Placement, domain: "node" | "zone"): string {
  const counts = domain === "node" ? placement.nodes : placement.zones;
  const [preposition, named] = domain === "node" ? ["on", "on"] : ["in", "in zone"];
  const sizes = [...counts.values()].sort((a, b) => b - a);
  const [most = 0] = sizes;
  const where = `${preposition} ${plural(sizes.length, domain)}`;
  const pending = placement.pending.length;
  const and = (shape: string): string => (pending > 0 ? `${shape}, ${pending} Pending` : shape);
  if (most === 0) return pending > 0 ? `${pending} Pending` : `${preposition} no ${domain}`;
  if (sizes.length === 1 && most === 1) return and(`${pending > 0 ? "1 " : ""}${named} ${[...counts.keys()][0]}`);
  if (sizes.length === 1) return and(`${pending > 0 ? "" : "all "}${most} ${preposition} one ${domain}`);
  if (most === sizes.at(-1)) return and(`${most} each ${where}`);
  return and(
    sizes.length > MOST_SPELT_OUT ? `${sizes.at(-1)} to ${most} each ${where}` : `${sizes.join(" + ")} ${where}`,
  );
}

/** The count of nodes for each reason that the scheduler last turned the pod away. */
export function lastRefusal(simulation: Simulation, pod: string | undefined): string | undefined {
  return simulation.lastRefusal(pod);
}
