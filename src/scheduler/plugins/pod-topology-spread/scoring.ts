import type { ScoreTerm } from "../../../model/explanation.ts";
import { plural } from "../../../model/phrase.ts";
import { formatSelector } from "../../../model/selector.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import { MAX_SCORE, scaled } from "../../arithmetic.ts";
import { namesOf, type Scorer } from "../../plugin.ts";
import type { PodInfo, SpreadConstraint } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { Tally } from "../../snapshot/tally.ts";
import { NO_DOMAIN, type Topology } from "../../snapshot/topology.ts";
import { describeDomain } from "../domain.ts";
import { type Constraints, constraintField, countedTopology } from "./constraints.ts";

const LABELS = { pod: "Spreading", configuration: "Spreading (default)", "built in": "Spreading (built in)" };

/** One constraint's part of the raw score. */
interface Part {
  constraint: SpreadConstraint;
  tally: Tally;
  counted: Topology;
  /** The domain by the node's label, to tell whether it has the label. */
  labelled: Int32Array;
  /** The domain that is counted: for the hostname, the node itself. */
  domainOf: Int32Array;
  byDomain: Int32Array;
  /** A pod weighs more when there are more domains to choose from. */
  podWeight: number;
  offset: number;
}

/** Nodes that lack the label make up one more domain. */
function countDomains({ domainOf, values }: Topology, slots: Int32Array): number {
  const seen = new Uint8Array(values.length);
  let count = 0;
  for (let i = 0; i < slots.length; i++) {
    const domain = domainOf[slots[i]!]!;
    if (seen[domain] === 0) count++;
    seen[domain] = 1;
  }
  return count;
}

function partOf(
  pod: PodInfo,
  constraints: Constraints,
  constraint: SpreadConstraint,
  snapshot: Snapshot,
  scored: Int32Array,
): Part {
  const topology = snapshot.topology(constraint.topologyKey);
  const byNode = constraint.topologyKey === HOSTNAME;
  const counted = byNode ? snapshot.nodeTopology() : countedTopology(pod, constraints, constraint, snapshot);
  const tally = snapshot.pods.matching(constraint.query);
  return {
    constraint,
    tally,
    counted,
    labelled: topology.domainOf,
    domainOf: (byNode ? counted : topology).domainOf,
    byDomain: snapshot.counts(tally, counted).byDomain,
    podWeight: Math.log((byNode ? scored.length : countDomains(topology, scored)) + 2),
    offset: constraint.maxSkew - 1,
  };
}

function termOfPart(pod: PodInfo, constraints: Constraints, part: Part, slot: number, snapshot: Snapshot): ScoreTerm {
  const { constraint, tally, counted, domainOf, podWeight, offset } = part;
  const pods = tally.podsIn(counted, domainOf[slot]!);
  const where = describeDomain(constraint.topologyKey, snapshot.topology(constraint.topologyKey), slot);
  return {
    amount: `${plural(pods.length, "pod")} × ${podWeight.toFixed(2)}${offset > 0 ? ` + ${offset}` : ""}`,
    text: `${formatSelector(constraint.selector)} ${where}; fewer is better`,
    pods: namesOf(pods),
    field: constraintField(pod, constraints, constraint),
  };
}

export function spreadScorer(pod: PodInfo, constraints: Constraints, snapshot: Snapshot, feasible: Int32Array): Scorer {
  const { requiredKeys } = constraints;
  const lacking = snapshot.column("lacksKeys", requiredKeys.join(), ({ slot }) =>
    requiredKeys.some((key) => snapshot.topology(key).domainOf[slot] === NO_DOMAIN),
  );
  const isIgnored = (slot: number): boolean => lacking !== null && lacking[slot] === 1;
  const scored = lacking ? feasible.filter((slot) => !isIgnored(slot)) : feasible;
  const parts = constraints.list.map((constraint) => partOf(pod, constraints, constraint, snapshot, scored));
  return {
    label: LABELS[constraints.origin],
    score(slot) {
      if (isIgnored(slot)) return 0;
      let sum = 0;
      for (let i = 0; i < parts.length; i++) {
        const { labelled, domainOf, byDomain, podWeight, offset } = parts[i]!;
        if (labelled[slot] !== NO_DOMAIN) sum += byDomain[domainOf[slot]!]! * podWeight + offset;
      }
      return Math.round(sum);
    },
    normalize(scores) {
      let min = Number.POSITIVE_INFINITY;
      let max = 0;
      for (let i = 0; i < scores.length; i++) {
        if (isIgnored(feasible[i]!)) continue;
        if (scores[i]! < min) min = scores[i]!;
        if (scores[i]! > max) max = scores[i]!;
      }
      for (let i = 0; i < scores.length; i++)
        if (!isIgnored(feasible[i]!)) scores[i] = max === 0 ? MAX_SCORE : scaled(max + min - scores[i]!, max);
    },
    terms: (slot) =>
      isIgnored(slot)
        ? [{ amount: "not scored", text: `the node lacks ${requiredKeys.join(" or ")}` }]
        : parts
            .filter(({ labelled }) => labelled[slot] !== NO_DOMAIN)
            .map((part) => termOfPart(pod, constraints, part, slot, snapshot)),
  };
}
