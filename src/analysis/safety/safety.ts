// Whether a scenario is safe: its own run over several seeds, and the table of disruptions.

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
import { type Draw, drawsOf, during, rerun, type Subject } from "../run/rerun.ts";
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

/** The scenario's own run, which is at hand, and the same with other seeds. */
export function* runsOf({ manifest, simulation }: Subject, seeds: number): Task<DrawnRun[]> {
  const runs: DrawnRun[] = [];
  for (const draw of drawsOf(simulation, seeds)) {
    const run = draw.own ? simulation : yield* during({ done: 0, total: 1 }, rerun(manifest.objects, draw));
    if (run) runs.push({ draw, simulation: run });
  }
  return runs;
}

/** Expectations are listed apart, and a rollout that the table shows stuck for the same reason is not told twice. */
function faultsOf({ objects, locate }: Manifest, runs: readonly DrawnRun[], { rows }: SafetyTable): Fault[] {
  const tabled = new Set(
    rows.flatMap(({ workload, cells: { rollout } }) =>
      rollout?.result === "sticks" ? `${workload} ${rollout.cause}` : [],
    ),
  );
  const faults = new Map<string, Fault>();
  for (const { draw, simulation } of runs)
    for (const finding of findingsOf(objects, simulation)) {
      const { kind, subject, field, pods } = finding;
      const stuck = isStuck(finding) ? finding : undefined;
      if (kind === "expectation" || faults.has(findingKey(finding))) continue;
      if (stuck && tabled.has(`${subject} ${stuck.reason}`)) continue;
      faults.set(findingKey(finding), {
        subject,
        text: `${wordsOf(finding).sentence}.`,
        message: kind === "pending" || kind === "rollout" ? lastRefusal(simulation, pods[0]) : undefined,
        setting: stuck?.setting,
        line: field && locate(field)?.line,
        draw,
      });
    }
  return [...faults.values()];
}

function expectationsOf({ objects, locate }: Manifest, runs: readonly DrawnRun[]): ExpectationResult[] {
  const judged = runs.map(({ draw, simulation }) =>
    verdictsOf(objects, simulation).map(({ claim, holds, found, field }) => ({
      claim,
      holds,
      found,
      line: locate(field)?.line,
      draw,
    })),
  );
  return (judged[0] ?? []).map(
    (own, index) => judged.map((verdicts) => verdicts[index]!).find(({ holds }) => !holds) ?? own,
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
  const table = yield* safetyTable(manifest, drawsOf(simulation, SEEDS), { soFar });
  const runs = yield* during({ done: table.trials, total: table.trials + 1 }, runsOf(subject, SEEDS));
  const faults = faultsOf(manifest, runs, table);
  const expectations = expectationsOf(manifest, runs);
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
