import { plural } from "../../model/phrase.ts";
import type { Arrival } from "../run/rerun.ts";
import type { Odds } from "./odds.ts";

export const ARRIVAL_TITLES: Record<Arrival, string> = { "in-order": "In order", interleaved: "Interleaved" };

/** Rounding never turns "sometimes" into "never" or "always". */
export function percent(share: number): string {
  const rounded = Math.round(share * 100);
  if (rounded === 0 && share > 0) return "<1%";
  return rounded === 100 && share < 1 ? ">99%" : `${rounded}%`;
}

/** The one thing most worth knowing: a bad outcome that chance decides, or else the rarest of the first question. */
export function oddsSentence({ runs, arrivals, questions }: Odds): string {
  const open = questions.filter(({ outcomes }) => outcomes.length > 1);
  const question = open.find(({ outcomes }) => outcomes.some(({ bad }) => bad)) ?? open[0];
  const outcome = question?.outcomes.find(({ bad }) => bad) ?? question?.outcomes.at(-1);
  const chance = outcome?.chances.reduce((most, other) => (other.share > most.share ? other : most));
  if (!question || !outcome || !chance) return `All ${plural(runs * arrivals.length, "run")} end in the same shape.`;
  const noun = chance.arrival === "interleaved" ? "interleaved run" : "run";
  return `${question.subject}: ${outcome.outcome} in ${percent(chance.share)} of ${plural(runs, noun)}.`;
}
