// How the end of one run differs from the end of another.

import { countOf, ensure } from "../../model/collections.ts";
import { type HourlyCost, hourlyCost } from "../../model/cost.ts";
import { eventAt, eventCount } from "../../model/events.ts";
import { frameAt, PENDING } from "../../model/frame.ts";
import { podsOfKind } from "../../model/kinds.ts";
import type { WorkloadRecord } from "../../model/timeline.ts";
import { POD_CONDITIONS, type Timeline } from "../../model/timeline.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { type Move, movesBetween, type PlacedPod } from "./moves.ts";

export interface Sides<Value> {
  before: Value;
  after: Value;
}

export interface ZoneSpread {
  /** By index into the side's `zones`. */
  counts: number[];
  /** The fullest zone's count less the emptiest's. */
  skew: number;
}

export interface SideSummary {
  pending: number;
  nodes: number;
  /** Nodes that hold a pod other than a DaemonSet's. */
  nodesUsed: number;
  cost: HourlyCost | undefined;
  zones: string[];
  /** The highest of any workload; undefined with fewer than two zones. */
  skew: number | undefined;
  /** Rollouts, drains and replacements that do not finish. */
  stuck: number;
}

export interface Comparison extends Sides<SideSummary> {
  /** Of very many, the first. */
  moves: Move[];
  moved: number;
  added: number;
  gone: number;
  /** By workload, as `namespace/name`. Those whose spread differs come first. */
  spreads: ({ workload: string; differs: boolean } & Partial<Sides<ZoneSpread>>)[];
}

interface Ending {
  summary: SideSummary;
  pods: PlacedPod[];
  spreads: Map<string, ZoneSpread>;
}

/** A StatefulSet's pod is known by its name and a DaemonSet's by its node. Other replicas are all alike. */
function identityOf(record: WorkloadRecord, pod: string, node: string | null): string | null {
  const names = podsOfKind(record)?.names;
  if (names === "ordinal") return pod;
  return names === "by-node" ? node : null;
}

function endingOf(timeline: Timeline): Ending {
  const { nodes, podNode, podCondition } = frameAt(timeline);
  const nodeZones = nodes.map((node) => node && zoneOf(node.labels));
  const zones = [...new Set(nodeZones)].filter((zone) => zone !== undefined).sort();
  const zoneIndices = nodeZones.map((zone) => (zone === undefined ? -1 : zones.indexOf(zone)));
  const pods: PlacedPod[] = [];
  const used = new Set<number>();
  const spreads = new Map<string, ZoneSpread>();

  podNode.forEach((node, index) => {
    if ((node < 0 && node !== PENDING) || POD_CONDITIONS[podCondition[index]!] === "terminating") return;
    const record = timeline.workloads[timeline.pods.workload[index]!]!;
    const { kind, namespace, name } = record;
    const pod = timeline.pods.name[index]!;
    const workload = `${namespace}/${name}`;
    const nodeName = nodes[node]?.name ?? null;
    pods.push({ pod, node: nodeName, family: `${kind}/${workload}/${identityOf(record, pod, nodeName)}` });
    if (kind === "DaemonSet") return;
    if (node >= 0) used.add(node);
    if (kind === "Pod" || zones.length < 2) return;
    const { counts } = ensure(spreads, workload, () => ({ counts: zones.map(() => 0), skew: 0 }));
    const zone = zoneIndices[node] ?? -1;
    if (zone >= 0) counts[zone]!++;
  });

  let skew = zones.length < 2 ? undefined : 0;
  for (const spread of spreads.values()) {
    spread.skew = Math.max(...spread.counts) - Math.min(...spread.counts);
    skew = Math.max(skew ?? 0, spread.skew);
  }
  const stuck = new Set(timeline.playedSteps.flatMap(({ stuck }) => stuck.map(({ kind, subject }) => kind + subject)));
  const summary = {
    pending: countOf(pods, ({ node }) => node === null),
    nodes: countOf(nodes, Boolean),
    nodesUsed: used.size,
    cost: hourlyCost(nodes.filter((node) => node !== undefined)),
    zones,
    skew,
    stuck: stuck.size,
  };
  return { summary, pods, spreads };
}

/** Replacements are made in the order in which pods leave, so this pairs each pod with its own. */
function inOrderOfLeaving(pods: PlacedPod[], other: Timeline): PlacedPod[] {
  const leaving = new Map<string, number>();
  for (let at = 0; at < eventCount(other); at++) {
    const event = eventAt(other, at);
    if ("cause" in event) leaving.set(other.pods.name[event.pod]!, at);
  }
  return pods.sort((a, b) => (leaving.get(a.pod) ?? 0) - (leaving.get(b.pod) ?? 0));
}

/** A longer list would hold up the page on its way from the worker. */
const MOST_MOVES = 5000;

export function compare(baseline: Timeline, current: Timeline): Comparison {
  const [before, after] = [endingOf(baseline), endingOf(current)];
  const moves = movesBetween(inOrderOfLeaving(before.pods, current), inOrderOfLeaving(after.pods, baseline));
  const spreads = [...new Set([...after.spreads.keys(), ...before.spreads.keys()])].map((workload) => {
    const sides = { before: before.spreads.get(workload), after: after.spreads.get(workload) };
    return { workload, ...sides, differs: String(sides.before?.counts) !== String(sides.after?.counts) };
  });
  const added = countOf(moves, (move) => !move.before);
  const gone = countOf(moves, (move) => !move.after);
  return {
    before: before.summary,
    after: after.summary,
    moves: moves.slice(0, MOST_MOVES),
    moved: moves.length - added - gone,
    added,
    gone,
    spreads: spreads.sort((a, b) => Number(b.differs) - Number(a.differs)),
  };
}
