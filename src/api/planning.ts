// Planning ahead: capacity, a pool's upgrade, and drift.
import { poolCapacityOf, poolsIn, scalableIn, workloadCapacityOf } from "../analysis/capacity/capacity.ts";
import type { PoolCapacity } from "../analysis/capacity/pool.ts";
import type { ReplicaCapacity } from "../analysis/capacity/replicas.ts";
import { driftOf } from "../analysis/drift/drift.ts";
import { driftAim } from "../analysis/drift/remedies.ts";
import { type DriftFinding, driftFindings } from "../analysis/drift/words.ts";
import { addSteps } from "../analysis/edits/steps.ts";
import { type Finding, findingKey } from "../analysis/findings/finding.ts";
import { findingsOf } from "../analysis/findings/findings.ts";
import { publicUnchecked, type UncheckedFinding, uncheckedOf } from "../analysis/findings/unchecked.ts";
import { publicFinding } from "../analysis/findings/words.ts";
import { type Fix, fixesOf } from "../analysis/fixes/fixes.ts";
import { diagnosticOf, loadedOf } from "../analysis/run/loaded.ts";
import { reread, type Subject } from "../analysis/run/rerun.ts";
import { Refusal } from "../cluster/state/refusal.ts";
import { simulateObjects } from "../cluster/whole-engine.ts";
import { isError } from "../model/diagnostic.ts";
import { findByName } from "../model/find-by-name.ts";
import { finish } from "../model/task.ts";
import type { UpgradeArguments, UpgradeOutcome } from "../model/upgrade.ts";
import { type Answer, type AnswerOptions, answer, passes, refused, unknown } from "./answer.ts";

export type { PoolCapacity, PoolSize } from "../analysis/capacity/pool.ts";
export type { PoolGoal } from "../analysis/capacity/pool-trials.ts";
export type { ReplicaCapacity } from "../analysis/capacity/replicas.ts";
export type { StrandedResource } from "../analysis/capacity/stranded.ts";
export type { DriftFinding } from "../analysis/drift/words.ts";
export type { DeschedulerEntry, DeschedulerPass } from "../model/descheduler.ts";
export type { UpgradeArguments, UpgradedWorkload, UpgradeOutcome, UpgradeProvider } from "../model/upgrade.ts";

export interface PlanAnswer extends Answer {
  unchecked: UncheckedFinding[];
}

function judged(sound: boolean, subject: Subject, options: AnswerOptions): Omit<PlanAnswer, "diagnostics"> {
  const unchecked = uncheckedOf(subject).map(publicUnchecked);
  return { unchecked, passed: passes(sound, unchecked, options) };
}

function workloadCapacity(text: string, name: string, options: AnswerOptions): PlanAnswer & ReplicaCapacity {
  const empty = { workload: name, replicas: 0, fits: 0, limit: "", exact: false, stranded: [], unchecked: [] };
  return answer<ReplicaCapacity & Pick<PlanAnswer, "unchecked">>(text, options, empty, (subject) => {
    const scalable = scalableIn(subject.simulation);
    const [found, ...others] = findByName(scalable, name, ({ key }) => key);
    if (!found || others.some(({ key }) => key !== found.key))
      return {
        ...empty,
        ...unknown(
          "workload",
          name,
          (found ? [found, ...others] : scalable).map(({ key }) => key),
        ),
      };
    const result = finish(workloadCapacityOf(subject, found.index));
    if (result instanceof Refusal)
      return { ...empty, passed: false, diagnostics: [diagnosticOf(result.finding, subject.manifest)] };
    return { ...result, ...judged(result.fits >= result.replicas, subject, options) };
  });
}

function poolCapacity(text: string, pool: string, options: AnswerOptions): PlanAnswer & PoolCapacity {
  const empty = {
    pool,
    nodes: 0,
    fewest: 0,
    fewestSafe: null,
    fewestZoneSafe: null,
    sizes: [],
    stranded: [],
    unchecked: [],
  };
  return answer<PoolCapacity & Pick<PlanAnswer, "unchecked">>(text, options, empty, (subject) => {
    const pools = poolsIn(subject);
    if (!pools.includes(pool)) return { ...empty, ...unknown("pool", pool, pools) };
    const result = finish(poolCapacityOf(subject, pool));
    return {
      ...result,
      ...judged(result.fewest <= result.nodes && result.sizes[0]?.beyond.length === 0, subject, options),
    };
  });
}

/** The most replicas of a workload that fit. It passes if those that it has do. */
export function capacity(text: string, options: AnswerOptions & { workload: string }): PlanAnswer & ReplicaCapacity;
/** The fewest nodes of a pool that will do. It passes if those that it has place every pod. */
export function capacity(text: string, options: AnswerOptions & { pool: string }): PlanAnswer & PoolCapacity;
export function capacity(text: string, options: AnswerOptions & { workload?: string; pool?: string } = {}): PlanAnswer {
  const { workload, pool } = options;
  if (pool === undefined && workload !== undefined) return workloadCapacity(text, workload, options);
  if (pool !== undefined && workload === undefined) return poolCapacity(text, pool, options);
  return { unchecked: [], ...refused("no-subject", "Name either a workload or a pool.") };
}

export interface PoolUpgrade extends UpgradeOutcome {
  /** What the upgrade leaves wrong that was not so before. */
  problems: Finding[];
  notes: string[];
  /** Each is the whole scenario, with the upgrade as its last step. */
  fixes: Fix[];
}

/** Plays an `upgrade` step after the scenario's own, and seeks fixes if it goes badly. */
export function upgradePool(text: string, options: AnswerOptions & UpgradeArguments): PlanAnswer & PoolUpgrade {
  const { pool, provider, maxSurge, maxUnavailable, force, node } = options;
  const empty = {
    pool,
    nodes: 0,
    replaced: 0,
    forced: [],
    workloads: [],
    problems: [],
    notes: [],
    fixes: [],
    unchecked: [],
  };
  return answer<PoolUpgrade & Pick<PlanAnswer, "unchecked">>(text, options, empty, (start) => {
    if (!poolsIn(start).includes(pool)) return { ...empty, ...unknown("pool", pool, poolsIn(start)) };
    const upgrade: UpgradeArguments = JSON.parse(
      JSON.stringify({ pool, provider, maxSurge, maxUnavailable, force, node }),
    );
    const manifest = reread(start.source, addSteps([{ upgrade }]).changes);
    if (!manifest) return { ...empty, ...refused("invalid", "These are no valid settings for an upgrade step.") };
    const { simulation, diagnostics } = finish(
      loadedOf(manifest, simulateObjects(manifest.objects, { seed: options.seed })),
    );
    if (!simulation)
      return {
        ...empty,
        passed: false,
        diagnostics: diagnostics.filter(isError).map((error) => ({ ...error, line: 1, column: 1 })),
      };
    const subject = { source: { ...start.source, text: manifest.text }, manifest, simulation };
    const known = new Set(findingsOf(start.manifest.objects, start.simulation).map(({ subject }) => subject));
    const problems = findingsOf(manifest.objects, simulation).filter(({ subject }) => !known.has(subject));
    const { upgrade: outcome, notes } = simulation.playedSteps.at(-1)!;
    const sound = problems.length + outcome!.forced.length === 0;
    const fixes = sound ? [] : finish(fixesOf(subject, problems[0] && { key: findingKey(problems[0]) })).fixes;
    return { ...outcome!, problems: problems.map(publicFinding), notes, fixes, ...judged(sound, subject, options) };
  });
}

export interface Drifted {
  /** Required rules first. */
  drift: DriftFinding[];
  /** For the first of them. */
  fixes: Fix[];
}

/** The running pods that break their own rules when the scenario ends. Only a required rule fails it. */
export function drift(text: string, options: AnswerOptions = {}): PlanAnswer & Drifted {
  return answer<Drifted & Pick<PlanAnswer, "unchecked">>(
    text,
    options,
    { drift: [], fixes: [], unchecked: [] },
    (subject) => {
      const [first] = driftOf(subject.simulation.clusterState());
      const fixes = first ? finish(fixesOf(subject, driftAim(first, subject))).fixes : [];
      return {
        drift: driftFindings(subject.manifest, subject.simulation),
        fixes,
        ...judged(!first?.required, subject, options),
      };
    },
  );
}
