// Each workload against each disruption: whether it finishes, and the fewest replicas available.

import type { LiveCluster } from "../../cluster/live-cluster.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { startCluster } from "../../cluster/whole-engine.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { countOf, ensure, groupBy } from "../../model/collections.ts";
import { specOf } from "../../model/objects.ts";
import type { Progress, Task } from "../../model/task.ts";
import type { WorkloadRecord } from "../../model/timeline.ts";
import { ownObjects } from "../run/own.ts";
import { workloadKey } from "../run/placement.ts";
import { type Draw, during, optionsOf } from "../run/rerun.ts";
import { cellsOf, gravityOf, type SafetyCell } from "./cells.ts";
import { DISRUPTIONS, type Disruption } from "./disruptions.ts";
import { calmSteps, concerns, planTrials, type RangeEnd, rangeEnds, type Trial } from "./trials.ts";

export type { SafetyCell };

export interface SafetyRow {
  /** `namespace/name`. */
  workload: string;
  kind: string;
  /** A disruption that does not apply is absent. */
  cells: Partial<Record<Disruption, SafetyCell>>;
}

export interface SafetyTable {
  rows: SafetyRow[];
  trials: number;
  /** Whether `mostOthers` left any out. */
  isPartial: boolean;
  /** The trials that would have passed a limit, and so tell nothing. */
  sampled: { noun: string; tried: number; of: number }[];
}

function worstOf(known: SafetyCell | undefined, next: SafetyCell): SafetyCell {
  if (!known) return next;
  const graver = gravityOf(next) - gravityOf(known);
  const worst = graver > 0 || (graver === 0 && next.fewest < known.fewest) ? next : known;
  const alike = graver === 0 ? known.alike + 1 : worst.alike;
  const fewest = known.replicas === next.replicas ? Math.min(known.fewest, next.fewest) : worst.fewest;
  return { ...worst, alike, trials: known.trials + 1, fewest };
}

export interface DrawnRun {
  draw: Draw;
  simulation: Simulation;
}

/** Rows by index into the cluster's workloads. */
export type Rows = Map<number, SafetyRow>;

function keep(found: ReadonlyMap<number, SafetyCell>, { disruption }: Trial, cluster: LiveCluster, rows: Rows): void {
  for (const [workload, cell] of found) {
    const { record } = cluster.plane.cluster.owners[workload]!;
    const { cells } = ensure(rows, workload, () => ({ workload: workloadKey(record), kind: record.kind, cells: {} }));
    cells[disruption] = worstOf(cells[disruption], cell);
  }
}

/** Plays one trial in a branch, and keeps in `rows` the worst of each cell. False if the run refuses it. */
export function* playTrial(
  cluster: LiveCluster,
  trial: Trial,
  draw: Draw,
  manifest: Manifest,
  rows: Rows,
): Task<boolean> {
  const found = yield* cluster.branch(function* () {
    return cellsOf(cluster, yield* cluster.play(trial.step), trial, draw, manifest);
  });
  if (found instanceof Refusal) return false;
  keep(found, trial, cluster, rows);
  return true;
}

/**
 * Scales a workload to one end of its range, and there tries what touches it. More replicas make no outage worse, and
 * where they do not fit, that is all there is to tell. Gives for each trial whether it could be played.
 */
function* playRangeEnd(
  cluster: LiveCluster,
  at: RangeEnd,
  disruptions: readonly Disruption[],
  draw: Draw,
  manifest: Manifest,
  rows: Rows,
): Task<boolean[]> {
  const after = calmSteps(specOf(manifest.objects).steps ?? []);
  const workloads = new Set([at.workload]);
  const played: boolean[] = [];
  const result = yield* cluster.branch(function* () {
    const scaling = yield* cluster.play(at.step);
    if (at.isMost) {
      const trial: Trial = { disruption: "scaleUp", step: at.step, workloads };
      const cells = cellsOf(cluster, scaling, trial, { ...draw, trial: { after, step: at.step } }, manifest);
      keep(cells, trial, cluster, rows);
      played.push(true);
      if (cells.get(at.workload)?.result === "sticks") return;
    }
    for (const trial of planTrials(cluster)) {
      const { disruption, step } = trial;
      if (disruption === "upgrade" || !concerns(trial, workloads) || !disruptions.includes(disruption)) continue;
      if (at.isMost && (disruption === "nodeLoss" || disruption === "zoneLoss")) continue;
      const drawn = { ...draw, trial: { after, scaled: at.step, step } };
      played.push(yield* playTrial(cluster, { ...trial, at }, drawn, manifest, rows));
    }
  });
  return result instanceof Refusal ? [...played, false] : played;
}

function sortedRows(rows: Rows, first: ReadonlySet<number>): SafetyRow[] {
  const rankOf = (workload: number, { cells }: SafetyRow): number =>
    Math.max(...Object.values(cells).map(gravityOf)) + (first.has(workload) ? 100 : 0);
  return [...rows]
    .map(([workload, row]) => ({ workload, row, rank: rankOf(workload, row) }))
    .sort((a, b) => b.rank - a.rank || a.workload - b.workload)
    .map(({ row }) => ({ ...row, cells: { ...row.cells } }));
}

export interface TableOptions {
  disruptions?: readonly Disruption[];
  /** The workloads whose trials and rows come first. By default, those that the user wrote. */
  isFirst?(workload: WorkloadRecord): boolean;
  /** How many of the other trials are played with each draw. By default, all. */
  mostOthers?: number;
  /** The manifest's, if one has been started already and not yet played. */
  cluster?: LiveCluster;
  /** What progress is to carry of the table so far. */
  soFar?(table: SafetyTable): unknown;
  /** Picks the trials to play with a draw. The cluster has settled, and must be left as it is. */
  choose?(planned: Trial[], cluster: LiveCluster, draw: Draw): Task<Trial[]>;
  /** Hears of a draw whose scenario cannot be played. */
  refused?(refusal: Refusal): void;
}

const TRIALS_A_REPORT = 200;

/** Evenly through the list, so that each kind of trial is among them. */
function spacedOut(trials: readonly Trial[], most = trials.length): Trial[] {
  const count = Math.min(trials.length, Math.floor(most));
  return Array.from({ length: count }, (_, i) => trials[Math.floor(((i + 0.5) * trials.length) / count)]!);
}

/** Tries each disruption with each draw. */
export function* safetyTable(
  manifest: Manifest,
  draws: readonly Draw[],
  options: TableOptions = {},
): Task<SafetyTable> {
  const own = options.isFirst ? undefined : ownObjects(manifest);
  const { disruptions = DISRUPTIONS, isFirst = ({ source }) => source && own?.has(source.object) } = options;
  const after = calmSteps(specOf(manifest.objects).steps ?? []);
  const { cluster = startCluster(manifest.objects) } = options;
  const rows: Rows = new Map();
  const first = new Set<number>();
  let progress: Progress = { done: 0, total: 1 };
  let tried = 0;
  let isPartial = false;
  function table(): SafetyTable {
    const sampled = tried < progress.done ? [{ noun: "trial", tried, of: progress.done }] : [];
    return { rows: sortedRows(rows, first), trials: tried, isPartial, sampled };
  }

  for (const [index, draw] of draws.entries()) {
    const refusal = yield* cluster.branch(function* () {
      yield* during(progress, cluster.playScenario(optionsOf(draw), after));
      for (const owner of cluster.plane.cluster.owners) if (isFirst(owner.record)) first.add(owner.index);
      // An upgrade moves every pod, so one draw of it says what there is to say.
      const isWanted = ({ disruption }: Trial): boolean =>
        disruptions.includes(disruption) && (index === 0 || disruption !== "upgrade");
      const all = planTrials(cluster).filter(isWanted);
      const planned = options.choose ? yield* during(progress, options.choose(all, cluster, draw)) : all;
      const byConcern = groupBy(planned, (trial) => concerns(trial, first));
      const early = byConcern.get(true) ?? [];
      const trials = [...early, ...spacedOut(byConcern.get(false) ?? [], options.mostOthers)];
      isPartial ||= trials.length < planned.length;
      // A zone's loss moves a third of the cluster, so it is worth showing what is known before it.
      const reports = [
        early.length,
        countOf(early, ({ disruption }) => disruption !== "zoneLoss" && disruption !== "upgrade"),
      ];
      progress = { ...progress, total: progress.done + trials.length * (draws.length - index) };
      for (const [count, trial] of trials.entries()) {
        const played = playTrial(cluster, trial, { ...draw, trial: { after, step: trial.step } }, manifest, rows);
        if (yield* during(progress, played)) tried++;
        progress = { ...progress, done: progress.done + 1 };
        if (options.soFar && (progress.done % TRIALS_A_REPORT === 0 || reports.includes(count + 1)))
          progress.soFar = options.soFar(table());
      }
      for (const at of rangeEnds(cluster)) {
        const isOwn = first.has(at.workload);
        if (!isOwn && options.mostOthers !== undefined) {
          isPartial = true;
          continue;
        }
        // The loss of a zone costs as much as the cluster is large, and never fails the check.
        const wanted = disruptions.filter((disruption) => isOwn || disruption !== "zoneLoss");
        const played = yield* during(progress, playRangeEnd(cluster, at, wanted, draw, manifest, rows));
        tried += countOf(played, Boolean);
        progress = { ...progress, done: progress.done + played.length, total: progress.total + played.length };
      }
    });
    if (refusal) options.refused?.(refusal);
  }
  return table();
}
