import { type FieldRef, within } from "../../../model/field.ts";
import type { PodInfo } from "../../node.ts";
import type { AffinityTerm } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import type { DomainCounts, Tally } from "../../snapshot/tally.ts";

/** The bound pods through which a term acts, counted in the term's domains. */
export interface MatchingPods {
  term: AffinityTerm;
  /** True when the term is those pods', and matches the incoming one. */
  theirs: boolean;
  tally: Tally;
  counts: DomainCounts;
}

function matchesOf(term: AffinityTerm, theirs: boolean, tally: Tally, snapshot: Snapshot): MatchingPods {
  return { term, theirs, tally, counts: snapshot.counts(tally, snapshot.topology(term.topologyKey)) };
}

export function matchedByOwnTerm(term: AffinityTerm, snapshot: Snapshot, query = term.incoming): MatchingPods {
  return matchesOf(term, false, snapshot.pods.matching(query), snapshot);
}

export function matchedByTheirTerms(
  { template }: PodInfo,
  snapshot: Snapshot,
  wanted: (term: AffinityTerm) => boolean,
): MatchingPods[] {
  return snapshot.pods
    .termsMatching(template)
    .filter(({ term }) => wanted(term))
    .map(({ term, tally }) => matchesOf(term, true, tally, snapshot));
}

export function podsNear({ tally, counts: { topology } }: MatchingPods, slot: number): PodInfo[] {
  return tally.podsIn(topology, topology.domainOf[slot]!);
}

/** Where a pod has the term written. Equal terms of different pods are tallied as one, so it is looked up by key. */
export function termField({ template, source }: PodInfo, term: AffinityTerm): FieldRef {
  const equal = template.affinityTerms.filter(({ key }) => key === term.key);
  const own = equal.find(({ path }) => String(path) === String(term.path)) ?? equal[0];
  return within(source, ...(own?.path ?? []));
}
