// Follows pkg/scheduler/framework/plugins/interpodaffinity/filtering.go.
import { groupBy } from "../../../model/collections.ts";
import type { Evidence } from "../../../model/explanation.ts";
import { formatSelector } from "../../../model/selector.ts";
import type { PodInfo } from "../../node.ts";
import { always, type Filter, namesOf, never } from "../../plugin.ts";
import type { AffinityTerm } from "../../pod.ts";
import { allOf } from "../../query.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { countAt } from "../../snapshot/tally.ts";
import { NO_DOMAIN } from "../../snapshot/topology.ts";
import { describeDomain, listPods } from "../domain.ts";
import { type MatchingPods, matchedByOwnTerm, matchedByTheirTerms, podsNear, termField } from "./matching-pods.ts";

/** Filters for required affinity terms that one and the same pod has to satisfy. */
function affinityFilters(pod: PodInfo, terms: readonly AffinityTerm[], snapshot: Snapshot): Filter[] {
  if (terms.length === 0) return [];
  const partners = allOf(terms.map(({ incoming }) => incoming));
  const reaches = terms.map((term) => matchedByOwnTerm(term, snapshot, partners));
  const matchesItself = partners.matches(pod.template);
  let noPartner = false;
  return reaches.map(({ term, counts, counts: { topology } }) => ({
    cause: { kind: "pod-affinity" },
    reads: [counts],
    begin() {
      noPartner = reaches.every((matching) => matching.counts.total === 0);
      return true;
    },
    // Without the exception, the first of a set of pods that attract each other could never land.
    rejects: (slot) =>
      noPartner && matchesItself ? topology.domainOf[slot] === NO_DOMAIN : countAt(counts, slot) === 0,
    resolvable: never,
    evidence(slot) {
      const field = termField(pod, term);
      if (topology.domainOf[slot] === NO_DOMAIN)
        return [{ text: `Its affinity needs the label ${term.topologyKey}, which the node lacks.`, field }];
      const wanted = formatSelector(terms.flatMap(({ selector }) => selector ?? []));
      const where = noPartner ? "on any node" : describeDomain(term.topologyKey, topology, slot);
      const together = terms.length > 1 ? " One pod has to match all the required terms." : "";
      const text = term.selector
        ? `It must be near a pod with ${wanted}, and there is none ${where}.${together}`
        : "Its affinity term has no labelSelector, so no pod matches.";
      return [{ text, field }];
    },
  }));
}

function ownAntiAffinityEvidence(pod: PodInfo, { term }: MatchingPods, blockers: PodInfo[], where: string): Evidence[] {
  const found = `${listPods(blockers, pod)} ${blockers.length === 1 ? "is" : "are"} ${where}`;
  const text = `It must keep away from ${formatSelector(term.selector)}, and ${found}.`;
  return [{ text, pods: namesOf(blockers), field: termField(pod, term) }];
}

function theirAntiAffinityEvidence(
  pod: PodInfo,
  { term }: MatchingPods,
  blockers: PodInfo[],
  where: string,
): Evidence[] {
  return [...groupBy(blockers, ({ source }) => source.object).values()].map((pods) => ({
    text: `${listPods(pods, pod)} ${where} ${pods.length === 1 ? "refuses" : "refuse"} to be near ${formatSelector(term.selector)}, which this pod matches.`,
    pods: namesOf(pods),
    field: termField(pods[0]!, term),
  }));
}

function antiAffinityFilter(pod: PodInfo, matching: MatchingPods): Filter {
  const { counts } = matching;
  const evidenceOf = matching.theirs ? theirAntiAffinityEvidence : ownAntiAffinityEvidence;
  return {
    cause: { kind: matching.theirs ? "existing-anti-affinity" : "pod-anti-affinity" },
    reads: [counts],
    begin: () => counts.total > 0,
    rejects: (slot) => countAt(counts, slot) > 0,
    resolvable: always,
    evidence: (slot) =>
      evidenceOf(
        pod,
        matching,
        podsNear(matching, slot),
        describeDomain(matching.term.topologyKey, counts.topology, slot),
      ),
  };
}

function isRequiredAnti({ required, anti }: AffinityTerm): boolean {
  return required && anti;
}

/** Before 1.11 each required affinity term could be met by a different pod. */
export function interPodFilters(
  pod: PodInfo,
  snapshot: Snapshot,
  affinity: "one partner" | "a partner each",
): Filter[] {
  const { affinityTerms } = pod.template;
  const attracting = affinityTerms.filter(({ required, anti }) => required && !anti);
  const filters =
    affinity === "one partner"
      ? affinityFilters(pod, attracting, snapshot)
      : attracting.flatMap((term) => affinityFilters(pod, [term], snapshot));
  for (const term of affinityTerms)
    if (isRequiredAnti(term)) filters.push(antiAffinityFilter(pod, matchedByOwnTerm(term, snapshot)));
  for (const matching of matchedByTheirTerms(pod, snapshot, isRequiredAnti))
    filters.push(antiAffinityFilter(pod, matching));
  return filters;
}
