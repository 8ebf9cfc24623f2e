import { aimAt } from "../../analysis/attention/aim.ts";
import type { DiffHunk } from "../../analysis/fixes/diff.ts";
import { type Fix, type Fixes, fixesOf } from "../../analysis/fixes/fixes.ts";
import { changeToImported } from "../../analysis/fixes/imported-diff.ts";
import { findKnob } from "../../analysis/knobs/knob.ts";
import { type Chosen, knobsOf } from "../../analysis/knobs/knobs.ts";
import { type Odds, oddsOf } from "../../analysis/odds/odds.ts";
import { type JudgedExpectation, verdictsOf } from "../../analysis/safety/expectations.ts";
import { type Safety, safetyOf } from "../../analysis/safety/safety.ts";
import { type Sweep, sweepOf } from "../../analysis/sweep/sweep.ts";
import type { Task } from "../../model/task.ts";
import type { ShownRun } from "../loaded-source.ts";

export function odds(run: ShownRun): Task<Odds> {
  return oddsOf(run);
}

export function* sweep(
  run: ShownRun,
  { id, decision, chosen }: { id: string; decision?: number; chosen?: Chosen },
): Task<Sweep | undefined> {
  const knob = findKnob(knobsOf(run.manifest, chosen), id);
  return knob && (yield* sweepOf(run, knob, { decision }));
}

export function expectations({
  manifest,
  simulation,
}: ShownRun): Pick<JudgedExpectation, "claim" | "holds" | "found">[] {
  return verdictsOf(manifest.objects, simulation).map(({ claim, holds, found }) => ({ claim, holds, found }));
}

export function safety(run: ShownRun): Task<Safety> {
  return safetyOf(run);
}

export interface ShownFixes extends Fixes {
  fixes: (Fix & { toImported: DiffHunk[] | undefined })[];
}

/** With the key of a concern, for that alone. */
export function* fixes(run: ShownRun, concern: string | null): Task<ShownFixes> {
  const found = yield* fixesOf(run, concern === null ? undefined : aimAt(concern, run));
  return { ...found, fixes: found.fixes.map((fix) => ({ ...fix, toImported: changeToImported(run, fix.text) })) };
}
