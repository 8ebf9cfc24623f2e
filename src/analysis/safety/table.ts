// Each workload against each disruption: whether it finishes, and the fewest replicas available.

import type { Simulation } from "../../cluster/results/simulation.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { startCluster } from "../../cluster/whole-engine.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { ensure, sumOf } from "../../model/collections.ts";
import type { KubeObject } from "../../model/objects.ts";
import { specOf } from "../../model/objects.ts";
import type { Task } from "../../model/task.ts";
import { workloadKey } from "../run/placement.ts";
import { type Draw, during, optionsOf } from "../run/rerun.ts";
import { cellsOf, gravityOf, type SafetyCell } from "./cells.ts";
import { DISRUPTIONS, type Disruption } from "./disruptions.ts";
import { calmSteps, planTrials, type TrialPlan } from "./trials.ts";

export type { SafetyCell };

export interface SafetyRow {
  /** `namespace/name`. */
  workload: string;
  kind: string;
  /** A disruption that does not apply, or was not sampled, is absent. */
  cells: Partial<Record<Disruption, SafetyCell>>;
}

export interface SafetyTable {
  rows: SafetyRow[];
  trials: number;
  sampled: TrialPlan["sampled"];
}

function worstOf(known: SafetyCell | undefined, next: SafetyCell): SafetyCell {
  if (!known) return next;
  const graver = gravityOf(next) - gravityOf(known);
  const worst = graver > 0 || (graver === 0 && next.fewest < known.fewest) ? next : known;
  const alike = graver === 0 ? known.alike + 1 : worst.alike;
  return { ...worst, alike, trials: known.trials + 1, fewest: Math.min(known.fewest, next.fewest) };
}

export interface DrawnRun {
  draw: Draw;
  simulation: Simulation;
}

/** Where in a run its first disruption begins, or its end. */
export function calmEnd(objects: readonly KubeObject[], { playedSteps }: Simulation): number {
  return playedSteps[calmSteps(specOf(objects).steps ?? [])]?.end ?? 0;
}

/** Tries about `most` disruptions on each of the runs. */
export function* safetyTable(
  manifest: Manifest,
  runs: readonly DrawnRun[],
  most: number,
  disruptions: readonly Disruption[] = DISRUPTIONS,
): Task<SafetyTable> {
  const { objects } = manifest;
  const after = calmSteps(specOf(objects).steps ?? []);
  const plans = runs.map(({ simulation }) => planTrials(simulation, calmEnd(objects, simulation), most));
  const trials = plans.map((plan) => plan.trials.filter(({ disruption }) => disruptions.includes(disruption)));
  const total = sumOf(trials, ({ length }) => length);
  const cluster = startCluster(objects);
  const rows = new Map<number, SafetyRow>();
  let done = 0;
  for (const [index, run] of runs.entries())
    yield* cluster.branch(function* () {
      yield* during({ done, total }, cluster.playScenario(optionsOf(run.draw), after));
      for (const trial of trials[index]!) {
        const draw = { ...run.draw, trial: { after, step: trial.step } };
        const tried = cluster.branch(function* () {
          return cellsOf(cluster, yield* cluster.play(trial.step), trial, draw, manifest);
        });
        const found = yield* during({ done: done++, total }, tried);
        if (found instanceof Refusal) continue;
        for (const [workload, cell] of found) {
          const { record } = cluster.plane.cluster.owners[workload]!;
          const { cells } = ensure(rows, workload, () => ({
            workload: workloadKey(record),
            kind: record.kind,
            cells: {},
          }));
          cells[trial.disruption] = worstOf(cells[trial.disruption], cell);
        }
      }
    });
  const gravity = ({ cells }: SafetyRow): number => Math.max(...Object.values(cells).map(gravityOf));
  const sorted = [...rows].sort(([i, a], [j, b]) => gravity(b) - gravity(a) || i - j).map(([, row]) => row);
  return { rows: sorted, trials: total, sampled: plans[0]?.sampled ?? [] };
}
