// Every knob's sweep, for when none is named.
import type { Task } from "../../model/task.ts";
import type { Knob } from "../knobs/knob.ts";
import { affordableRuns, type Subject } from "../run/rerun.ts";
import { FEWEST_VALUES, type Sweep, sweepOf } from "./sweep.ts";

const SECONDS = 15;
/** When there is no time for all, the knobs that people ask about most come first. */
const FIRST: readonly Knob["kind"][] = ["weight", "maxSkew", "mode", "rollout", "pluginWeight"];

/** In the knobs' order. A large scenario gets fewer values of each, and then fewer knobs. */
export function* surveyOf(subject: Subject, knobs: readonly Knob[], decision?: number): Task<Sweep[]> {
  const affordable = affordableRuns(subject, SECONDS, { rereads: true });
  const ranked = knobs.toSorted((a, b) => Number(FIRST.includes(b.kind)) - Number(FIRST.includes(a.kind)));
  const chosen = ranked.slice(0, Math.max(1, Math.floor(affordable / FEWEST_VALUES)));
  const sweeps = new Map<Knob, Sweep>();
  let left = affordable;
  // Short ranges go first, and leave what they do not need to the long ones.
  for (const knob of chosen.sort((a, b) => a.values.length - b.values.length)) {
    const sweep = yield* sweepOf(subject, knob, { decision, most: Math.floor(left / (chosen.length - sweeps.size)) });
    sweeps.set(knob, sweep);
    left -= sweep.points.length;
  }
  return knobs.flatMap((knob) => sweeps.get(knob) ?? []);
}
