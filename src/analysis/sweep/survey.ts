// Every knob's sweep, for when none is named.
import { groupBy } from "../../model/collections.ts";
import { idOf } from "../../model/field.ts";
import { isWorkload } from "../../model/objects.ts";
import type { Task } from "../../model/task.ts";
import type { Knob } from "../knobs/knob.ts";
import { ownObjects } from "../run/own.ts";
import { affordableRuns, during, type Subject } from "../run/rerun.ts";
import { FEWEST_VALUES, type Sweep, sweepOf } from "./sweep.ts";

const SECONDS = 15;
/** When there is no time for all, the knobs that people ask about most come first. */
const FIRST: readonly Knob["kind"][] = ["weight", "maxSkew", "mode", "rollout", "pluginWeight"];

/** So many of the user's own knobs are swept however large the cluster is. */
const FEWEST_OWN = 10;

/** What the user wrote, then the scheduler's settings, then what was imported. Without an import, all are one. */
function tiersOf({ manifest }: Subject, knobs: readonly Knob[]): Knob[][] {
  const own = ownObjects(manifest);
  const imported = new Set(
    manifest.objects
      .filter(isWorkload)
      .map(idOf)
      .filter((id) => !own.has(id)),
  );
  if (imported.size === 0) return [[...knobs]];
  const byTier = groupBy(knobs, ({ field: { object } }) => (own.has(object) ? 0 : 1 + Number(imported.has(object))));
  return [0, 1, 2].map((tier) => byTier.get(tier) ?? []).filter((tier) => tier.length > 0);
}

/** In the knobs' order, the user's own first. A large scenario gets fewer values of each, and then fewer knobs. */
export function* surveyOf(subject: Subject, knobs: readonly Knob[], decision?: number): Task<Sweep[]> {
  const tiers = tiersOf(subject, knobs);
  const fewest = tiers.length > 1 ? Math.min(FEWEST_OWN, tiers[0]!.length) : 1;
  const total = Math.max(fewest * FEWEST_VALUES, affordableRuns(subject, SECONDS, { rereads: true }));
  const sweeps = new Map<Knob, Sweep>();
  let left = total;
  for (const tier of tiers) {
    const ranked = tier.toSorted((a, b) => Number(FIRST.includes(b.kind)) - Number(FIRST.includes(a.kind)));
    const chosen = ranked.slice(0, Math.max(0, Math.floor(left / FEWEST_VALUES)));
    // Short ranges go first, and leave what they do not need to the long ones.
    for (const [index, knob] of chosen.sort((a, b) => a.values.length - b.values.length).entries()) {
      const most = Math.floor(left / (chosen.length - index));
      const sweep = yield* during(
        { done: total - left, total },
        sweepOf(subject, knob, { decision, most, isOneOfMany: true }),
      );
      sweeps.set(knob, sweep);
      left -= sweep.points.length;
    }
  }
  return tiers.flat().flatMap((knob) => sweeps.get(knob) ?? []);
}
