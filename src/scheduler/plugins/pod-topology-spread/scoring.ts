// Follows pkg/scheduler/framework/plugins/podtopologyspread/scoring.go.
import type { ScoreTerm } from "../../../model/explanation.ts";
import { plural } from "../../../model/phrase.ts";
import { formatSelector } from "../../../model/selector.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import { MAX_SCORE, maxOf, minOf } from "../../arithmetic.ts";
import type { PodInfo } from "../../node.ts";
import { namesOf, type Scorer } from "../../plugin.ts";
import type { SpreadConstraint } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { DomainCounts, Tally } from "../../snapshot/tally.ts";
import { NO_DOMAIN, type Topology } from "../../snapshot/topology.ts";
import { describeDomain } from "../domain.ts";
import { type Constraints, constraintField, countedTopology } from "./constraints.ts";

const LABELS = { pod: "Spreading", configuration: "Spreading (default)", "built in": "Spreading (built in)" };

/** One constraint's part of the raw score. */
interface Part {
  constraint: SpreadConstraint;
  tally: Tally;
  topology: Topology;
  counts: DomainCounts;
  /** For the hostname, each node is a domain of its own. */
  domainOf: Int32Array;
  /** A pod weighs more when there are more domains to choose from, so each cycle sets this. */
  podWeight: number;
  offset: number;
}

/** Nodes that lack the label make up one more domain. */
function countDomains({ domainOf, values, complete }: Topology, slots: Int32Array): number {
  const most = complete ? values.length - 1 : values.length;
  const seen = new Uint8Array(values.length);
  let count = 0;
  for (let i = 0; i < slots.length && count < most; i++) {
    const domain = domainOf[slots[i]!]!;
    if (seen[domain] === 0) count++;
    seen[domain] = 1;
  }
  return count;
}

function partOf(pod: PodInfo, constraints: Constraints, constraint: SpreadConstraint, snapshot: Snapshot): Part {
  const topology = snapshot.topology(constraint.topologyKey);
  const byNode = constraint.topologyKey === HOSTNAME;
  const counted = byNode ? snapshot.nodeTopology(HOSTNAME) : countedTopology(pod, constraints, constraint, snapshot);
  const tally = snapshot.pods.matching(constraint.query);
  return {
    constraint,
    tally,
    topology,
    counts: snapshot.counts(tally, counted),
    domainOf: (byNode ? counted : topology).domainOf,
    podWeight: 0,
    offset: constraint.maxSkew - 1,
  };
}

function termOfPart(pod: PodInfo, constraints: Constraints, part: Part, slot: number): ScoreTerm {
  const { constraint, tally, topology, counts, domainOf, podWeight, offset } = part;
  const pods = tally.podsIn(counts.topology, domainOf[slot]!);
  const where = describeDomain(constraint.topologyKey, topology, slot);
  return {
    amount: `${plural(pods.length, "pod")} × ${podWeight.toFixed(2)}${offset > 0 ? ` + ${offset}` : ""}`,
    text: `${constraint.path ? formatSelector(constraint.selector) : "its fellow replicas"} ${where}; fewer is better`,
    pods: namesOf(pods),
    field: constraintField(pod, constraints, constraint),
  };
}

function favorFewest(scores: Float64Array, min: number, max: number): void {
  for (let i = 0; i < scores.length; i++)
    scores[i] = max === 0 ? MAX_SCORE : Math.trunc((MAX_SCORE * (max + min - scores[i]!)) / max);
}

export function spreadScorer(pod: PodInfo, constraints: Constraints, snapshot: Snapshot): Scorer {
  const { requiredKeys } = constraints;
  const incomplete = requiredKeys.map((key) => snapshot.topology(key)).filter(({ complete }) => !complete);
  const ignoresSome = incomplete.length > 0;
  const isIgnored = (slot: number): boolean =>
    ignoresSome && incomplete.some(({ domainOf }) => domainOf[slot] === NO_DOMAIN);
  const parts = constraints.list.map((constraint) => partOf(pod, constraints, constraint, snapshot));
  return {
    label: LABELS[constraints.origin],
    reads: parts.flatMap(({ counts, topology }) => [counts, topology]),
    begin(feasible) {
      const scored = ignoresSome ? feasible.filter((slot) => !isIgnored(slot)) : feasible;
      for (let i = 0; i < parts.length; i++) {
        const { constraint, topology } = parts[i]!;
        const domains = constraint.topologyKey === HOSTNAME ? scored.length : countDomains(topology, scored);
        parts[i]!.podWeight = Math.log(domains + 2);
      }
      return true;
    },
    score(slot) {
      if (isIgnored(slot)) return 0;
      let sum = 0;
      for (let i = 0; i < parts.length; i++) {
        const { domainOf, counts, podWeight, offset } = parts[i]!;
        if (domainOf[slot] !== NO_DOMAIN) sum += counts.byDomain[domainOf[slot]!]! * podWeight + offset;
      }
      return Math.floor(sum + 0.5);
    },
    normalize(scores, slots) {
      const counted = ignoresSome ? scores.filter((_, i) => !isIgnored(slots[i]!)) : scores;
      favorFewest(scores, minOf(counted), maxOf(counted, 0));
      if (ignoresSome) for (const [i, slot] of slots.entries()) if (isIgnored(slot)) scores[i] = 0;
    },
    terms: (slot) =>
      isIgnored(slot)
        ? [{ amount: "not scored", text: `the node lacks ${requiredKeys.join(" or ")}` }]
        : parts
            .filter(({ domainOf }) => domainOf[slot] !== NO_DOMAIN)
            .map((part) => termOfPart(pod, constraints, part, slot)),
  };
}
