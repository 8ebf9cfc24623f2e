// Each workload against each disruption: whether it finishes, and the fewest replicas available.

import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { ensure, groupBy } from "../../model/collections.ts";
import type { KubeObject } from "../../model/objects.ts";
import { specOf } from "../../model/objects.ts";
import { plural } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import type { Stuck } from "../../model/timeline.ts";
import { lastRefusal, placementsOf, workloadKey } from "../run/placement.ts";
import { type Draw, during, rerun } from "../run/rerun.ts";
import { dipsOf } from "./availability.ts";
import { DISRUPTIONS, type Disruption } from "./disruptions.ts";
import { calmSteps, planTrials, type Trial, type TrialPlan } from "./trials.ts";

const RESULTS = ["finishes", "strands", "sticks"] as const;

/** The worst of a workload's trials of one disruption. */
export interface SafetyCell {
  /** `strands`: the disruption runs its course, but a pod is not replaced. */
  result: (typeof RESULTS)[number];
  /** The fewest pods available in any trial, and how many are wanted. */
  fewest: number;
  replicas: number;
  trials: number;
  /** How many of them had this result. */
  alike: number;
  /** The step of the worst trial: "Drain node-1". */
  title: string;
  /** As a clause, unless it finishes. */
  cause?: string;
  /** What the scheduler says of the pod that has no node. */
  message?: string;
  /** The setting to look at first, by its upstream name. */
  setting?: string;
  line?: number;
  draw: Draw;
}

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

function gravityOf({ result }: SafetyCell): number {
  return RESULTS.indexOf(result);
}

function whyNotEvicted(count: number, run: Simulation): string {
  return run.clusterState().nodes.some(({ ready }) => ready)
    ? `${plural(count, "pod tolerates", "pods tolerate")} an unreachable node for longer than the default, and ${count === 1 ? "is" : "are"} not evicted`
    : "every node is down";
}

/** What one trial did to each workload that it touched or, by preemption, disturbed. */
function* cellsOf(run: Simulation, trial: Trial, draw: Draw, manifest: Manifest): Generator<[number, SafetyCell]> {
  const timeline = run.timeline();
  const { start, title, stuck } = run.playedSteps.at(-1)!;
  const { desired } = run.playedSteps.at(-2)!;
  const [before, after] = [placementsOf(timeline, start), placementsOf(timeline)];
  const owners = new Map(timeline.pods.name.map((pod, index) => [pod, timeline.pods.workload[index]!]));
  const bySubject = groupBy(stuck, ({ subject }) => subject);
  const drain = stuck.find(({ kind }) => kind === "drain");
  const unmoved = new Set(drain?.pods.map((pod) => owners.get(pod)));

  for (const [workload, { before: available, fewest, after: left }] of dipsOf(timeline, start, (index) => index)) {
    const record = timeline.workloads[workload]!;
    // A lone pod has no replicas to count, but a budget over it can still stop a drain.
    const isConcerned = record.kind !== "Pod" && (trial.workloads.has(workload) || fewest < available);
    if (!isConcerned && !unmoved.has(workload)) continue;
    // Workloads of different kinds may share a name.
    const own = bySubject.get(workloadKey(record))?.find(({ pods: [pod] }) => !pod || owners.get(pod) === workload);
    const { pending } = after[workload]!;
    const stranded = pending.length - before[workload]!.pending.length;
    let [result, why]: [SafetyCell["result"], Partial<Stuck> | undefined] = ["finishes", undefined];
    if (unmoved.has(workload)) [result, why] = ["sticks", drain];
    else if (own?.kind === "rollout" && trial.disruption === "rollout") [result, why] = ["sticks", own];
    else if (own?.kind === "replacement") [result, why] = ["strands", own];
    else if (stranded > 0)
      [result, why] = ["strands", { reason: `${plural(stranded, "pod has", "pods have")} no node` }];
    else if ("fail" in trial.step && left < available && record.kind !== "DaemonSet")
      [result, why] = ["strands", own ?? { reason: whyNotEvicted(available - left, run) }];
    const cause = why && {
      cause: why.reason,
      setting: why.setting,
      line: why.field && manifest.locate(why.field)?.line,
      message: lastRefusal(run, pending.at(-1)),
    };
    yield [workload, { result, fewest, replicas: desired[workload]!, trials: 1, alike: 1, title, draw, ...cause }];
  }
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
  const trials = plans.flatMap((plan, index) =>
    plan.trials
      .filter(({ disruption }) => disruptions.includes(disruption))
      .map((trial) => ({ trial, draw: { ...runs[index]!.draw, trial: { after, step: trial.step } } })),
  );
  const rows = new Map<number, SafetyRow>();
  for (const [done, { trial, draw }] of trials.entries()) {
    const run = yield* during({ done, total: trials.length }, rerun(objects, draw));
    if (!run) continue;
    const { workloads } = run.timeline();
    for (const [workload, cell] of cellsOf(run, trial, draw, manifest)) {
      const record = workloads[workload]!;
      const { cells } = ensure(rows, workload, () => ({ workload: workloadKey(record), kind: record.kind, cells: {} }));
      cells[trial.disruption] = worstOf(cells[trial.disruption], cell);
    }
  }
  const gravity = ({ cells }: SafetyRow): number => Math.max(...Object.values(cells).map(gravityOf));
  const sorted = [...rows].sort(([i, a], [j, b]) => gravity(b) - gravity(a) || i - j).map(([, row]) => row);
  return { rows: sorted, trials: trials.length, sampled: plans[0]?.sampled ?? [] };
}
