import type { ScoreTerm } from "../../../model/explanation.ts";
import { plural } from "../../../model/phrase.ts";
import { formatSelector } from "../../../model/selector.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import { MAX_SCORE, maxOf, minOf } from "../../arithmetic.ts";
import { namesOf, type Scorer } from "../../plugin.ts";
import type { PodInfo, SpreadConstraint } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Tally } from "../../snapshot/tally.ts";
import { NO_DOMAIN, type Topology } from "../../snapshot/topology.ts";
import { addPerPod, describeDomain } from "../domain.ts";
import { type Constraints, constraintField, countedTopology } from "./constraints.ts";

const LABELS = { pod: "Spreading", configuration: "Spreading (default)", "built in": "Spreading (built in)" };

/** One constraint's part of the raw score. */
interface Part {
  constraint: SpreadConstraint;
  tally: Tally;
  topology: Topology;
  counted: Topology;
  /** For the hostname, each node is a domain of its own. */
  domainOf: Int32Array;
  byDomain: Int32Array;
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
    counted,
    domainOf: (byNode ? counted : topology).domainOf,
    byDomain: snapshot.counts(tally, counted).byDomain,
    podWeight: 0,
    offset: constraint.maxSkew - 1,
  };
}

function termOfPart(pod: PodInfo, constraints: Constraints, part: Part, slot: number): ScoreTerm {
  const { constraint, tally, topology, counted, domainOf, podWeight, offset } = part;
  const pods = tally.podsIn(counted, domainOf[slot]!);
  const where = describeDomain(constraint.topologyKey, topology, slot);
  return {
    amount: `${plural(pods.length, "pod")} × ${podWeight.toFixed(2)}${offset > 0 ? ` + ${offset}` : ""}`,
    text: `${constraint.path ? formatSelector(constraint.selector) : "its fellow replicas"} ${where}; fewer is better`,
    pods: namesOf(pods),
    field: constraintField(pod, constraints, constraint),
  };
}

function round(scores: Float64Array): void {
  for (let i = 0; i < scores.length; i++) scores[i] = Math.floor(scores[i]! + 0.5);
}

function favorFewest(scores: Float64Array, min: number, max: number): void {
  if (max === 0 || max === min) scores.fill(MAX_SCORE);
  else for (let i = 0; i < scores.length; i++) scores[i] = Math.trunc((MAX_SCORE * (max + min - scores[i]!)) / max);
}

export function spreadScorer(pod: PodInfo, constraints: Constraints, snapshot: Snapshot): Scorer {
  const { requiredKeys } = constraints;
  const incomplete = requiredKeys.map((key) => snapshot.topology(key)).filter(({ complete }) => !complete);
  const ignoresSome = incomplete.length > 0;
  const isIgnored = (slot: number): boolean => incomplete.some(({ domainOf }) => domainOf[slot] === NO_DOMAIN);
  const zeroIgnored = (scores: Float64Array, slots: Int32Array): void => {
    if (ignoresSome) scores.set(scores.map((score, i) => (isIgnored(slots[i]!) ? 0 : score)));
  };
  const parts = constraints.list.map((constraint) => partOf(pod, constraints, constraint, snapshot));
  return {
    label: LABELS[constraints.origin],
    score(slots, scores) {
      const scored = ignoresSome ? slots.filter((slot) => !isIgnored(slot)) : slots;
      scores.fill(0);
      for (const part of parts) {
        const domains = part.constraint.topologyKey === HOSTNAME ? scored.length : countDomains(part.topology, scored);
        part.podWeight = Math.log(domains + 2);
        addPerPod(scores, slots, part.domainOf, part.byDomain, part.podWeight, part.offset);
      }
      round(scores);
      zeroIgnored(scores, slots);
    },
    normalize(scores, slots) {
      const counted = ignoresSome ? scores.filter((_, i) => !isIgnored(slots[i]!)) : scores;
      favorFewest(scores, minOf(counted), maxOf(counted, 0));
      zeroIgnored(scores, slots);
    },
    terms: (slot) =>
      isIgnored(slot)
        ? [{ amount: "not scored", text: `the node lacks ${requiredKeys.join(" or ")}` }]
        : parts
            .filter(({ domainOf }) => domainOf[slot] !== NO_DOMAIN)
            .map((part) => termOfPart(pod, constraints, part, slot)),
  };
}
