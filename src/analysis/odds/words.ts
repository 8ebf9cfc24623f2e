import { plural } from "../../model/phrase.ts";
import { cannotTell } from "../findings/unchecked.ts";
import type { Arrival } from "../run/rerun.ts";
import type { Odds } from "./odds.ts";

export const ARRIVAL_TITLES: Record<Arrival, string> = { "in-order": "In order", interleaved: "Interleaved" };

/** Rounding never turns "sometimes" into "never" or "always". */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 0) return "<1%";
  return rounded === 100 && share < 1 ? ">99%" : `${rounded}%`;
}

function chanceSentence({ runs, arrivals, questions }: Odds): string {
  const isBad = ({ outcomes }: Odds["questions"][number]): boolean => outcomes.some(({ bad }) => bad);
  const question = questions.find(isBad) ?? questions.find(({ outcomes }) => outcomes.length > 1);
  const outcome = question?.outcomes.find(({ bad }) => bad) ?? question?.outcomes.at(-1);
  const chance = outcome?.chances.reduce((most, other) => (other.share > most.share ? other : most));
  const all = plural(runs * arrivals.length, "run");
  if (!question || !outcome || !chance) return `All ${all} end in the same shape.`;
  if (question.outcomes.length === 1) return `${question.subject}: ${outcome.outcome} in all ${all}.`;
  const noun = chance.arrival === "interleaved" ? "interleaved run" : "run";
  return `${question.subject}: ${outcome.outcome} in ${percent(chance.share)} of ${plural(runs, noun)}.`;
}

/** The one thing most worth knowing: a bad outcome, or else the rarest of the first question. */
export function oddsSentence(odds: Odds): string {
  return `${chanceSentence(odds)}${odds.unchecked.length > 0 ? ` But ${cannotTell(odds.unchecked)}.` : ""}`;
}
