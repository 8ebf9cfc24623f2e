// Follows pkg/scheduler/framework/plugins/interpodaffinity/scoring.go.
import { groupBy } from "../../../model/collections.ts";
import type { PluginArgs } from "../../../model/configuration.ts";
import type { ScoreTerm } from "../../../model/explanation.ts";
import { plural } from "../../../model/phrase.ts";
import { formatSelector } from "../../../model/selector.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import { MAX_SCORE, maxOf, minOf, rescale } from "../../arithmetic.ts";
import type { PodInfo } from "../../node.ts";
import { namesOf, type Scorer } from "../../plugin.ts";
import type { AffinityTerm } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { countAt } from "../../snapshot/tally.ts";
import { describeDomain } from "../domain.ts";
import { type MatchingPods, matchedByOwnTerm, matchedByTheirTerms, podsNear, termField } from "./matching-pods.ts";

/** What each pod that a term matches adds to its domain. */
interface WeightedTerm {
  matching: MatchingPods;
  points: number;
}

function describeWeighted({ term, theirs }: MatchingPods, count: number): string {
  if (!theirs) return `this pod ${term.anti ? "avoids" : "prefers"} ${formatSelector(term.selector)}`;
  const attraction = term.required ? "require" : "prefer";
  const verb = term.anti ? "avoid" : attraction;
  return count === 1 ? `that pod ${verb}s this one` : `those pods ${verb} this one`;
}

function termsOfWeighted(pod: PodInfo, { matching, points }: WeightedTerm, slot: number): ScoreTerm[] {
  const { term, theirs, counts } = matching;
  const where = term.topologyKey === HOSTNAME ? "" : `, ${describeDomain(term.topologyKey, counts.topology, slot)}`;
  const byLine = groupBy(podsNear(matching, slot), ({ source }) => (theirs ? source.object : ""));
  return [...byLine.values()].map((pods) => ({
    amount: `${plural(pods.length, "pod")} × ${points < 0 ? "−" : ""}${Math.abs(points)}`,
    text: describeWeighted(matching, pods.length) + where,
    pods: namesOf(pods),
    field: termField(theirs ? pods[0]! : pod, term),
  }));
}

export function interPodScorer(pod: PodInfo, snapshot: Snapshot, args: PluginArgs): Scorer | undefined {
  const { hardPodAffinityWeight = 1, ignorePreferredTermsOfExistingPods } = args;
  const preferred = pod.template.affinityTerms.filter(({ required }) => !required);
  if (ignorePreferredTermsOfExistingPods && preferred.length === 0) return undefined;
  const pointsOf = ({ anti, required, weight }: AffinityTerm): number => {
    if (required) return anti ? 0 : hardPodAffinityWeight;
    return anti ? -weight : weight;
  };
  const weightedTerms = preferred
    .map((term) => matchedByOwnTerm(term, snapshot))
    .concat(matchedByTheirTerms(pod, snapshot, (term) => pointsOf(term) !== 0))
    .map((matching): WeightedTerm => ({ matching, points: pointsOf(matching.term) }));
  if (weightedTerms.length === 0) return undefined;
  const reads = weightedTerms.map(({ matching }) => matching.counts);
  return {
    label: "Pod affinity",
    reads,
    begin: () => reads.some(({ total }) => total > 0),
    score(slot) {
      let sum = 0;
      for (let i = 0; i < weightedTerms.length; i++) sum += weightedTerms[i]!.points * countAt(reads[i]!, slot);
      return sum;
    },
    normalize: (scores) => rescale(scores, minOf(scores), maxOf(scores), MAX_SCORE),
    terms: (slot) => weightedTerms.flatMap((weighted) => termsOfWeighted(pod, weighted, slot)),
  };
}
