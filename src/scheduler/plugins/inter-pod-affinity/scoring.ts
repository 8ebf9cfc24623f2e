import { groupBy } from "../../../model/collections.ts";
import type { PluginArgs } from "../../../model/configuration.ts";
import type { ScoreTerm } from "../../../model/explanation.ts";
import { plural } from "../../../model/phrase.ts";
import { formatSelector } from "../../../model/selector.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import { MAX_SCORE, maxOf, minOf, rescale } from "../../arithmetic.ts";
import { namesOf, type Scorer } from "../../plugin.ts";
import type { AffinityTerm, PodInfo } from "../../pod.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { countAt } from "../../snapshot/tally.ts";
import { describeDomain } from "../domain.ts";
import { ownReach, podsNear, type Reach, termField, theirReaches } from "./reach.ts";

/** What each pod of a reach adds to its domain. */
interface Credit {
  reach: Reach;
  points: number;
}

function describeCredit({ term, theirs }: Reach, count: number): string {
  if (!theirs) return `this pod ${term.anti ? "avoids" : "prefers"} ${formatSelector(term.selector)}`;
  const attraction = term.required ? "require" : "prefer";
  const verb = term.anti ? "avoid" : attraction;
  return count === 1 ? `that pod ${verb}s this one` : `those pods ${verb} this one`;
}

function termsOfCredit(pod: PodInfo, { reach, points }: Credit, slot: number): ScoreTerm[] {
  const { term, theirs, counts } = reach;
  const where = term.topologyKey === HOSTNAME ? "" : `, ${describeDomain(term.topologyKey, counts.topology, slot)}`;
  const byLine = groupBy(podsNear(reach, slot), ({ source }) => (theirs ? source.object : ""));
  return [...byLine.values()].map((pods) => ({
    amount: `${plural(pods.length, "pod")} × ${points < 0 ? "−" : ""}${Math.abs(points)}`,
    text: describeCredit(reach, pods.length) + where,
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
  const credits = preferred
    .map((term) => ownReach(term, snapshot))
    .concat(theirReaches(pod, snapshot, (term) => pointsOf(term) !== 0))
    .map((reach): Credit => ({ reach, points: pointsOf(reach.term) }));
  if (credits.length === 0) return undefined;
  const reads = credits.map(({ reach }) => reach.counts);
  return {
    label: "Pod affinity",
    reads,
    begin: () => reads.some(({ total }) => total > 0),
    score(slot) {
      let sum = 0;
      for (let i = 0; i < credits.length; i++) sum += credits[i]!.points * countAt(reads[i]!, slot);
      return sum;
    },
    normalize: (scores) => rescale(scores, minOf(scores), maxOf(scores), MAX_SCORE),
    terms: (slot) => credits.flatMap((credit) => termsOfCredit(pod, credit, slot)),
  };
}
