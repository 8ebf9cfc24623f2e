// Follows pkg/scheduler/framework/plugins/podtopologyspread/filtering.go.
import { plural } from "../../../model/phrase.ts";
import { formatSelector, matches } from "../../../model/selector.ts";
import type { PodInfo } from "../../node.ts";
import { always, type Filter, namesOf, never } from "../../plugin.ts";
import type { SpreadConstraint } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { DomainCounts } from "../../snapshot/tally.ts";
import { NO_DOMAIN } from "../../snapshot/topology.ts";
import { describeDomain } from "../domain.ts";
import { type Constraints, constraintField, countedTopology } from "./constraints.ts";

function emptiestDomain({ topology: { domains }, byDomain }: DomainCounts): number {
  let emptiest = domains[0] ?? NO_DOMAIN;
  for (let i = 1; i < domains.length && byDomain[emptiest]! > 0; i++)
    if (byDomain[domains[i]!]! < byDomain[emptiest]!) emptiest = domains[i]!;
  return emptiest;
}

export function spreadFilters(
  pod: PodInfo,
  constraints: Constraints,
  constraint: SpreadConstraint,
  snapshot: Snapshot,
): Filter[] {
  const { topologyKey, maxSkew, minDomains, selector } = constraint;
  const topology = snapshot.topology(topologyKey);
  const { domainOf } = topology;
  const tally = snapshot.pods.matching(constraint.query);
  const counts = snapshot.counts(tally, countedTopology(pod, constraints, constraint, snapshot));
  const { byDomain } = counts;
  const domains = counts.topology.domains.length;
  let emptiest = NO_DOMAIN;
  let min = 0;
  const self = matches(selector, pod.template.labels) ? 1 : 0;
  const field = constraintField(pod, constraints, constraint);

  const skew: Filter = {
    cause: { kind: "spread-skew" },
    reads: [counts, topology],
    begin() {
      emptiest = emptiestDomain(counts);
      min = domains < minDomains ? 0 : byDomain[emptiest]!;
      return true;
    },
    rejects: (slot) => byDomain[domainOf[slot]!]! + self - min > maxSkew,
    resolvable: always,
    evidence(slot) {
      const count = byDomain[domainOf[slot]!]! + self;
      const here = `${plural(count, "pod")} with ${formatSelector(selector)} ${describeDomain(topologyKey, topology, slot)}`;
      const floor =
        domains < minDomains
          ? `0, as there are ${domains} of the ${minDomains} minDomains`
          : `${min} in ${topology.values[emptiest]}`;
      const text = `That would make ${here}, against ${floor}: a skew of ${count - min}, and maxSkew is ${maxSkew}.`;
      return [{ text, pods: namesOf(tally.podsIn(counts.topology, domainOf[slot]!)), field }];
    },
  };
  const missingLabel: Filter = {
    cause: { kind: "spread-label" },
    reads: [topology],
    rejects: (slot) => domainOf[slot] === NO_DOMAIN,
    resolvable: never,
    evidence: () => [{ text: `Its spread constraint needs the label ${topologyKey}, which the node lacks.`, field }],
  };
  return topology.complete ? [skew] : [missingLabel, skew];
}
