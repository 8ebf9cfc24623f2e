import type { Simulation } from "../../cluster/results/simulation.ts";
import { groupBy } from "../../model/collections.ts";
import type { Expectation } from "../../model/expectation.ts";
import type { FieldRef } from "../../model/field.ts";
import { findByName } from "../../model/find-by-name.ts";
import { type KubeObject, specOf } from "../../model/objects.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import { labelOf } from "../../model/selector.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { domainNoun } from "../rules/sentence.ts";
import { shortKey } from "../rules/terms.ts";
import { dipsOf } from "./availability.ts";

export interface JudgedExpectation {
  expectation: Expectation;
  /** What is expected: "web keeps at least 2 pods available". */
  claim: string;
  holds: boolean;
  /** What the run shows, as a clause: "1 is available during Drain node-1". */
  found: string;
  /** The pods that break it, as `namespace/name`. */
  pods: string[];
  /** The point in the timeline that shows it, when that is not the end. */
  position?: number;
}

type Measure = Omit<JudgedExpectation, "expectation" | "claim">;
type IsMeant = (workload: number) => boolean;

export function describeExpectation(expectation: Expectation): string {
  const { workload, minAvailable, maxPerDomain, topologyKey = HOSTNAME, maxNodes, allPlaced } = expectation;
  const of = workload ? ` of ${workload}` : "";
  if (minAvailable !== undefined) return `At least ${plural(minAvailable, "pod")}${of} always available`;
  if (maxPerDomain !== undefined) return `At most ${plural(maxPerDomain, "pod")}${of} per ${domainNoun(topologyKey)}`;
  if (maxNodes !== undefined) return `All pods${of} on at most ${plural(maxNodes, "node")}`;
  return allPlaced ? `All pods${of} placed` : `Some pod${of} Pending`;
}

function availability(least: number, simulation: Simulation, isMeant: IsMeant): Measure {
  const { playedSteps } = simulation;
  const { fewest = 0, position = 0 } = dipsOf(simulation.timeline(), playedSteps[0]?.end ?? 0, isMeant).get(true) ?? {};
  const step = playedSteps.slice(1).find(({ start, end }) => start < position && position <= end);
  const when = step ? `during “${step.title}”` : "after the first placement";
  return { holds: fewest >= least, found: `the fewest is ${fewest}, ${when}`, pods: [], position };
}

function measure(expectation: Expectation, simulation: Simulation, isMeant: IsMeant): Measure {
  const { minAvailable, maxPerDomain, topologyKey = HOSTNAME, maxNodes, allPlaced } = expectation;
  if (minAvailable !== undefined) return availability(minAvailable, simulation, isMeant);
  const clusterState = simulation.clusterState();
  const pods = clusterState.pods.filter(({ workload, terminating }) => isMeant(workload) && !terminating);
  const placed = pods.filter(({ node }) => node !== null);

  if (maxNodes !== undefined) {
    const used = new Set(placed.map(({ node }) => node)).size;
    const holds = used <= maxNodes;
    return { holds, found: `they are on ${plural(used, "node")}`, pods: holds ? [] : placed.map(({ key }) => key) };
  }
  if (maxPerDomain !== undefined) {
    const domains = new Map(clusterState.nodes.map(({ name, labels }) => [name, labelOf(labels, topologyKey)]));
    const groups = [...groupBy(placed, ({ node }) => domains.get(node ?? ""))].filter(([name]) => name !== undefined);
    const [fullest] = groups.sort(([, a], [, b]) => b.length - a.length);
    if (!fullest && placed.length > 0)
      return { holds: false, found: `none of their nodes has the label ${topologyKey}`, pods: [] };
    if (!fullest) return { holds: true, found: "none is placed", pods: [] };
    const crowded = groups.flatMap(([, members]) => (members.length > maxPerDomain ? members : []));
    const domain = topologyKey === HOSTNAME ? `on ${fullest[0]}` : `in ${shortKey(topologyKey)} ${fullest[0]}`;
    const found = `the most is ${fullest[1].length}, ${domain}`;
    return { holds: crowded.length === 0, found, pods: crowded.map(({ key }) => key) };
  }
  const pending = pods.filter(({ node }) => node === null).map(({ key }) => key);
  const names = `${listOf(pending.map(bareName))} ${pending.length === 1 ? "is" : "are"} Pending`;
  const found = pending.length > 0 ? names : "none is Pending";
  return { holds: (pending.length === 0) === allPlaced, found, pods: pending };
}

export function judge(expectation: Expectation, simulation: Simulation): JudgedExpectation {
  const stated = { expectation, claim: describeExpectation(expectation) };
  const { workload } = expectation;
  if (workload === undefined) return { ...stated, ...measure(expectation, simulation, () => true) };
  const all = simulation
    .timeline()
    .workloads.map(({ namespace, name }, index) => ({ index, key: `${namespace}/${name}` }));
  const named = findByName(all, workload, ({ key }) => key);
  const keys = [...new Set(named.map(({ key }) => key))];
  if (keys.length !== 1) {
    const found = keys.length === 0 ? `no workload is named ${workload}` : `${workload} could be ${listOf(keys)}`;
    return { ...stated, holds: false, found, pods: [] };
  }
  const indices = new Set(named.map(({ index }) => index));
  return { ...stated, ...measure(expectation, simulation, (index) => indices.has(index)) };
}

/** The scenario's own expectations, each judged against the run. */
export function verdictsOf(
  objects: readonly KubeObject[],
  simulation: Simulation,
): (JudgedExpectation & { field: FieldRef })[] {
  return (specOf(objects).expect ?? []).map((expectation, index) => ({
    ...judge(expectation, simulation),
    field: { object: "Scenario", path: ["spec", "expect", index] },
  }));
}
