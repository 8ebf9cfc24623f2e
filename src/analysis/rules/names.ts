// Names in the Scenario that nothing in the run answers to.
import type { Simulation } from "../../cluster/results/simulation.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { Path } from "../../model/field.ts";
import { findByName } from "../../model/find-by-name.ts";
import type { Lesson } from "../../model/lesson.ts";
import { type KubeObject, specOf } from "../../model/objects.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import type { ScenarioSpec } from "../../model/scenario.ts";

function at(path: Path, severity: FieldDiagnostic["severity"], message: string): FieldDiagnostic {
  return { severity, code: "unknown-name", message, field: { object: "Scenario", path: ["spec", ...path] } };
}

function unmatchedTies({ ties = {} }: ScenarioSpec, { outcome }: Simulation): FieldDiagnostic[] {
  if (Object.keys(ties).length === 0) return [];
  const wins = new Set(outcome.decisions.map(({ pod, node }) => `${pod} ${node}`));
  const [first, ...others] = Object.entries(ties).filter(([pod, node]) => !wins.has(`${pod} ${node}`));
  if (!first) return [];
  const [pod, node] = first;
  const why = outcome.decisions.some((decision) => decision.pod === pod)
    ? `${node} never has the top score for ${pod}`
    : `no pod ${pod} is scheduled${pod.includes("/") ? "" : ". Write it as namespace/name"}`;
  const more = others.length > 0 ? ` The same goes for ${plural(others.length, "other entry", "other entries")}.` : "";
  return [at(["ties", pod], "warning", `This tie has no effect: ${why}.${more}`)];
}

function unknownInLesson({ predict, goals = [] }: Lesson, simulation: Simulation): FieldDiagnostic[] {
  const running = simulation.timeline().workloads.map(({ namespace, name }) => `${namespace}/${name}`);
  // A goal may be to add the workload, as its solution then does.
  const added = goals
    .flatMap(({ solution = [] }) => solution)
    .map(({ metadata }) => `${metadata?.namespace ?? "default"}/${metadata?.name}`);
  const known = `The workloads are ${listOf(running.map(bareName), 6) || "none"}.`;
  const names = goals.flatMap(({ placed = [], expect = [], rolledOut = [] }, goal): [string | undefined, Path][] => [
    ...placed.map(({ workload }, index): [string, Path] => [workload, [goal, "placed", index, "workload"]]),
    ...expect.map(({ workload }, index): [string | undefined, Path] => [workload, [goal, "expect", index, "workload"]]),
    ...rolledOut.map((workload, index): [string, Path] => [workload, [goal, "rolledOut", index]]),
  ]);
  const found = names
    .filter(([name]) => name !== undefined && findByName([...running, ...added], name, String).length === 0)
    .map(([name, path]) => at(["lesson", "goals", ...path], "error", `No workload is named ${name}. ${known}`));
  const pod = predict?.pod;
  if (pod === undefined || findByName(simulation.outcome.decisions, pod, (each) => each.pod).length > 0) return found;
  // A learner who scales the workload down has made no mistake, and the run must go on.
  const isScaledAway = running.some((key) => bareName(pod).startsWith(`${bareName(key)}-`));
  const message = `No pod named ${pod} is scheduled, so the lesson has nothing to ask about.`;
  return [at(["lesson", "predict", "pod"], isScaledAway ? "warning" : "error", message), ...found];
}

export function unknownNames(objects: readonly KubeObject[], simulation: Simulation): FieldDiagnostic[] {
  const spec = specOf(objects);
  return [...unmatchedTies(spec, simulation), ...(spec.lesson ? unknownInLesson(spec.lesson, simulation) : [])];
}
