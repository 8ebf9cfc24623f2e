// Whether a scenario is safe: its own run over several seeds, and the table of disruptions.

import type { Manifest } from "../../manifest/manifest.ts";
import type { KubeObject } from "../../model/objects.ts";
import { specOf } from "../../model/objects.ts";
import { listOf, plural, shortName } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import { lastRefusal, placementsOf, sticks, stuckIn, workloadKey } from "../run/placement.ts";
import { affordableRuns, type Draw, drawsOf, during, rerun, type Subject } from "../run/rerun.ts";
import { capitalized } from "../why/words.ts";
import { verdictsOf } from "./expectations.ts";
import { calmEnd, type DrawnRun, type SafetyRow, type SafetyTable, safetyTable } from "./table.ts";
import { calmSteps, planTrials } from "./trials.ts";

export interface SafetyOptions {
  /** Tries every disruption with every seed, however large the cluster. */
  exhaustive?: boolean;
}

/** Something wrong with the scenario as it is written. */
export interface Fault {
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
  /** Nothing sticks, no pod is Pending before a disruption, and every expectation holds. */
  passed: boolean;
  faults: Fault[];
  expectations: ExpectationResult[];
  rows: SafetyRow[];
  seeds: number;
  trials: number;
  notes: string[];
}

const SEEDS = 5;
const SECONDS = 20;

/** The scenario's own run, which is at hand, and the same with other seeds. */
export function* runsOf({ manifest, simulation }: Subject, seeds: number): Task<DrawnRun[]> {
  const runs: DrawnRun[] = [];
  for (const draw of drawsOf(simulation, seeds)) {
    const run = draw.own ? simulation : yield* during({ done: 0, total: 1 }, rerun(manifest.objects, draw));
    if (run) runs.push({ draw, simulation: run });
  }
  return runs;
}

export function arePending(pods: readonly string[]): string {
  return `${listOf(pods.map(shortName), 3)} ${pods.length === 1 ? "is" : "are"} Pending`;
}

function faultsOf({ objects, locate }: Manifest, runs: readonly DrawnRun[], { rows }: SafetyTable): Fault[] {
  const tabled = new Set(rows.map(({ workload, cells }) => `${workload} ${cells.rollout?.cause}`));
  const faults = new Map<string, Fault>();
  const add = (key: string, fault: Fault): unknown => faults.has(key) || faults.set(key, fault);
  for (const { draw, simulation } of runs) {
    const timeline = simulation.timeline();
    placementsOf(timeline, calmEnd(objects, simulation)).forEach(({ pending }, index) => {
      if (pending.length === 0) return;
      const workload = timeline.workloads[index]!;
      const text = `${arePending(pending)} before any disruption.`;
      add(workloadKey(workload), {
        text,
        message: lastRefusal(simulation, pending[0]),
        line: workload.source && locate(workload.source)?.line,
        draw,
      });
    });
    for (const stuck of stuckIn(simulation)) {
      const { subject, reason, setting, field, pods } = stuck;
      if (tabled.has(`${subject} ${reason}`)) continue;
      const text = `${capitalized(sticks(stuck))}: ${reason}.`;
      const message = stuck.kind === "rollout" ? lastRefusal(simulation, pods[0]) : undefined;
      add(sticks(stuck), { text, setting, line: field && locate(field)?.line, message, draw });
    }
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

function notesOf(objects: readonly KubeObject[], { sampled }: SafetyTable): string[] {
  const { steps = [] } = specOf(objects);
  const calm = calmSteps(steps);
  const start = calm === 0 ? "the first placement" : `step ${calm}`;
  const samples = sampled.map(({ noun, tried, of }) => `${tried} of ${plural(of, noun)}`);
  const grouping = sampled.some(({ noun }) => noun === "node")
    ? " Nodes that are alike, pods included, count as one."
    : "";
  return [
    ...(steps.length > 0
      ? [`Each trial starts after ${start}${calm < steps.length ? ", before the scenario's own disruptions" : ""}.`]
      : []),
    ...(samples.length > 0 ? [`The cluster is large, so this is a sample: ${listOf(samples)}.${grouping}`] : []),
  ];
}

export function* safetyOf(subject: Subject, { exhaustive }: SafetyOptions = {}): Task<Safety> {
  const { manifest, simulation } = subject;
  const { objects } = manifest;
  const affordable = exhaustive ? Number.POSITIVE_INFINITY : affordableRuns(subject, SECONDS);
  // Every disruption with one seed tells more than some of them with several.
  const wanted = planTrials(simulation, calmEnd(objects, simulation), Number.POSITIVE_INFINITY).trials.length;
  const seeds = Math.max(1, Math.min(SEEDS, Math.floor(affordable / (wanted + 1))));
  const runs = yield* runsOf(subject, seeds);
  const table = yield* safetyTable(manifest, runs, affordable / seeds);
  const faults = faultsOf(manifest, runs, table);
  const expectations = expectationsOf(manifest, runs);
  const anySticks = table.rows.some(({ cells }) => Object.values(cells).some(({ result }) => result === "sticks"));
  return {
    passed: faults.length === 0 && !anySticks && expectations.every(({ holds }) => holds),
    faults,
    expectations,
    rows: table.rows,
    seeds: runs.length,
    trials: table.trials,
    notes: notesOf(objects, table),
  };
}
