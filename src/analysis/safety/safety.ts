// Whether a scenario is safe: its own run over several seeds, and the table of disruptions.

import type { LiveCluster } from "../../cluster/live-cluster.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { startCluster } from "../../cluster/whole-engine.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import type { KubeObject } from "../../model/objects.ts";
import { keyOf, ofKind, specOf } from "../../model/objects.ts";
import { listOf, shortName } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import { findingKey, isStuck } from "../findings/finding.ts";
import { findingsOf } from "../findings/findings.ts";
import { publicUnchecked, sampledOut, type UncheckedFinding, uncheckedOf } from "../findings/unchecked.ts";
import { wordsOf } from "../findings/words.ts";
import { lastRefusal } from "../run/placement.ts";
import { type Draw, drawsOf, during, optionsOf, type Subject } from "../run/rerun.ts";
import { verdictsOf } from "./expectations.ts";
import { type DrawnRun, type SafetyRow, type SafetyTable, safetyTable } from "./table.ts";
import { calmSteps } from "./trials.ts";

export interface VerdictOptions {
  /** Lets the answer pass though something was not simulated. It is still listed. */
  allowUnchecked?: boolean;
}

export interface SafetyOptions extends VerdictOptions {
  /** Has no effect: every disruption is tried with every seed, however large the cluster. */
  exhaustive?: boolean;
}

/** Something wrong with the scenario as it is written. */
export interface Fault {
  /** `namespace/name`, or a node's name. */
  subject: string;
  /** A sentence. */
  text: string;
  message?: string;
  setting?: string;
  line?: number;
  draw: Draw;
}

export interface ExpectationResult {
  claim: string;
  /** With every seed. */
  holds: boolean;
  /** What the first run that breaks it shows, or else the scenario's own. */
  found: string;
  line?: number;
  draw: Draw;
}

export interface Safety {
  /** Its own run has no finding with any seed, no trial sticks, and nothing is unchecked. */
  passed: boolean;
  faults: Fault[];
  expectations: ExpectationResult[];
  rows: SafetyRow[];
  /** What may bear on the verdict and was not simulated. */
  unchecked: UncheckedFinding[];
  seeds: number;
  trials: number;
  notes: string[];
}

const SEEDS = 5;

/** What is kept of one run. */
interface Judged {
  /** `stuck` is the workload and its reason, for one that sticks. */
  faults: { key: string; stuck: string | undefined; fault: Fault }[];
  expectations: ExpectationResult[];
}

function judge({ objects, locate }: Manifest, { draw, simulation }: DrawnRun): Judged {
  const faults = findingsOf(objects, simulation).flatMap((finding) => {
    const { kind, subject, field, pods } = finding;
    if (kind === "expectation") return [];
    const stuck = isStuck(finding) ? finding : undefined;
    const fault = {
      subject,
      text: `${wordsOf(finding).sentence}.`,
      message: kind === "pending" || kind === "rollout" ? lastRefusal(simulation, pods[0]) : undefined,
      setting: stuck?.setting,
      line: field && locate(field)?.line,
      draw,
    };
    return { key: findingKey(finding), stuck: stuck && `${subject} ${stuck.reason}`, fault };
  });
  const expectations = verdictsOf(objects, simulation).map(({ claim, holds, found, field }) => {
    return { claim, holds, found, line: locate(field)?.line, draw };
  });
  return { faults, expectations };
}

/** The whole scenario with each draw, less those whose ties never make a pod that a step names. */
function* judgeRuns({ manifest, simulation }: Subject, cluster: LiveCluster, draws: readonly Draw[]): Task<Judged[]> {
  const runs: Judged[] = [];
  for (const draw of draws) {
    const judged = draw.own
      ? judge(manifest, { draw, simulation })
      : yield* cluster.branch(function* () {
          yield* cluster.playScenario(optionsOf(draw));
          return judge(manifest, { draw, simulation: cluster.simulation({ withFindings: false }) });
        });
    if (!(judged instanceof Refusal)) runs.push(judged);
  }
  return runs;
}

/** A rollout that the table shows stuck for the same reason is not told twice. */
function faultsOf(runs: readonly Judged[], { rows }: SafetyTable): Fault[] {
  const tabled = new Set(
    rows.flatMap(({ workload, cells: { rollout } }) =>
      rollout?.result === "sticks" ? `${workload} ${rollout.cause}` : [],
    ),
  );
  const faults = new Map<string, Fault>();
  for (const { key, stuck, fault } of runs.flatMap((run) => run.faults))
    if (!faults.has(key) && !(stuck && tabled.has(stuck))) faults.set(key, fault);
  return [...faults.values()];
}

function expectationsOf(runs: readonly Judged[]): ExpectationResult[] {
  return (runs[0]?.expectations ?? []).map(
    (own, index) => runs.map(({ expectations }) => expectations[index]!).find(({ holds }) => !holds) ?? own,
  );
}

function rolloutNotes(objects: readonly KubeObject[]): string[] {
  const byHand = [...ofKind(objects, "StatefulSet"), ...ofKind(objects, "DaemonSet")]
    .filter(({ spec }) => spec.updateStrategy?.type === "OnDelete")
    .map((object) => shortName(keyOf(object)));
  return byHand.length > 0
    ? [`Under OnDelete, a rollout of ${listOf(byHand)} replaces no pod until someone deletes it.`]
    : [];
}

function notesOf(objects: readonly KubeObject[]): string[] {
  const { steps = [] } = specOf(objects);
  if (steps.length === 0) return [];
  const calm = calmSteps(steps);
  const start = calm === 0 ? "the first placement" : `step ${calm}`;
  return [`Each trial starts after ${start}${calm < steps.length ? ", before the scenario's own disruptions" : ""}.`];
}

export function* safetyOf(subject: Subject, { allowUnchecked }: SafetyOptions = {}): Task<Safety> {
  const { manifest, simulation } = subject;
  const { objects } = manifest;
  const soFar = ({ rows, trials }: SafetyTable): Safety => {
    return { passed: false, unchecked: [], faults: [], expectations: [], rows, seeds: SEEDS, trials, notes: [] };
  };
  const [cluster, draws] = [startCluster(objects), drawsOf(simulation, SEEDS)];
  const table = yield* safetyTable(manifest, draws, { soFar, cluster });
  const runs = yield* during({ done: table.trials, total: table.trials + 1 }, judgeRuns(subject, cluster, draws));
  const faults = faultsOf(runs, table);
  const expectations = expectationsOf(runs);
  const anySticks = table.rows.some(({ cells }) => Object.values(cells).some(({ result }) => result === "sticks"));
  const unchecked = [...uncheckedOf(subject), ...sampledOut(table.sampled)].map(publicUnchecked);
  const isSound = faults.length === 0 && !anySticks && expectations.every(({ holds }) => holds);
  return {
    passed: isSound && (allowUnchecked === true || unchecked.length === 0),
    unchecked,
    faults,
    expectations,
    rows: table.rows,
    seeds: runs.length,
    trials: table.trials,
    notes: [...notesOf(objects), ...rolloutNotes(objects)],
  };
}
