// Running a scenario again with other ties, another order of arrival, one more step or a changed text.

import type { SimulationOptions } from "../../cluster/control-plane/options.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import { simulateObjects } from "../../cluster/whole-engine.ts";
import { LONGEST_EDITABLE } from "../../manifest/dumps/sniff.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { applyEdits, type Change, patch } from "../../manifest/patch.ts";
import { readManifest } from "../../manifest/read.ts";
import { isError } from "../../model/diagnostic.ts";
import { type KubeObject, specOf } from "../../model/objects.ts";
import { API_VERSION, type ScenarioSpec, type Step } from "../../model/scenario.ts";
import type { Progress, Task } from "../../model/task.ts";
import type { ScenarioSource } from "./load.ts";

/** A scenario that has run without an error. */
export interface Subject {
  source: ScenarioSource;
  manifest: Manifest;
  simulation: Simulation;
}

export type Arrival = NonNullable<ScenarioSpec["arrival"]>;

/** What it takes to see one run again. */
export interface Draw {
  seed: number;
  /** The scenario's own run, with its pinned ties. Every other draw ignores them. */
  own?: boolean;
  arrival?: Arrival;
  /** The scenario's first `after` steps, and then this one alone. `scaled` comes first, for a workload that is autoscaled. */
  trial?: { after: number; scaled?: Step; step: Step };
}

/** What follows the scenario's first `after` steps. */
export function trialSteps({ scaled, step }: NonNullable<Draw["trial"]>): Step[] {
  return scaled ? [scaled, step] : [step];
}

export function withSpec(objects: readonly KubeObject[], changes: ScenarioSpec): KubeObject[] {
  const spec = { ...specOf(objects), ...changes };
  return [...objects.filter(({ kind }) => kind !== "Scenario"), { apiVersion: API_VERSION, kind: "Scenario", spec }];
}

/** The engine reads 32 bits of a seed. */
export function seedAfter(seed: number, count: number): number {
  return ((seed >>> 0) + count) >>> 0;
}

/** The run on show, and others that differ only in their ties. */
export function drawsOf(simulation: Simulation, count: number): Draw[] {
  return drawsFrom(simulation.timeline().seed, count);
}

/** The same before there is a run. */
export function drawsFrom(seed: number, count: number): Draw[] {
  return Array.from({ length: count }, (_, i) => (i === 0 ? { seed, own: true } : { seed: seedAfter(seed, i) }));
}

/** Runs a task as one part of a longer one, whose progress is reported in its place. */
export function* during<Result>(progress: Progress, task: Task<Result>): Task<Result> {
  for (;;) {
    yield progress;
    const step = task.next();
    if (step.done) return step.value;
  }
}

export function optionsOf({ seed, own = false, arrival }: Draw): SimulationOptions {
  return { seed, pinned: own, arrival };
}

/** A whole run that can be kept. Undefined when a step names a pod that this draw's ties never make. */
export function* rerun(objects: readonly KubeObject[], draw: Draw): Task<Simulation | undefined> {
  const { trial } = draw;
  const { steps = [] } = specOf(objects);
  const tried = trial ? withSpec(objects, { steps: [...steps.slice(0, trial.after), ...trialSteps(trial)] }) : objects;
  const simulation = yield* simulateObjects(tried, optionsOf(draw));
  return simulation.findings.some(isError) ? undefined : simulation;
}

/** The changed text as it reads afresh; undefined if it cannot take the changes or is no longer valid. */
export function reread({ text, dump, namespace }: ScenarioSource, changes: readonly Change[]): Manifest | undefined {
  const patched = patch(text, changes, { dump, namespace });
  if ("refusal" in patched) return undefined;
  const manifest = readManifest(applyEdits(text, patched.edits), { dump, namespace });
  return manifest.diagnostics.some(isError) ? undefined : manifest;
}

function isMostlyJson(text: string): boolean {
  const middle = text.length >> 1;
  return text.length > LONGEST_EDITABLE && /"\w+":/.test(text.slice(middle, middle + 500));
}

/** An analysis sizes itself by this estimate and not by a clock, so that it gives the same answer everywhere. */
export function affordableRuns({ source, simulation }: Subject, seconds: number, { rereads = false } = {}): number {
  const { nodes, pods, decisions } = simulation.outcome;
  const scheduling = decisions.length * (0.03 + Math.min(nodes.length, 1000) / 5000);
  // Of a long JSON dump in the text, an edit parses nothing again.
  const reading = source.text.length / (isMostlyJson(source.text) ? 50_000 : 1500);
  const milliseconds = 0.3 + 0.02 * (nodes.length + pods.length) + scheduling + (rereads ? reading : 0);
  return Math.floor((seconds * 1000) / milliseconds);
}
