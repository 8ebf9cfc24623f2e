import type { ScenarioSource } from "../analysis/run/load.ts";
import type { Simulation } from "../cluster/results/simulation.ts";
import type { Change } from "../manifest/patch.ts";
import { type KubeObject, specOf } from "../model/objects.ts";
import type { Task } from "../model/task.ts";
import { checkGoal, type GoalCheck } from "./goals.ts";
import { type Prediction, predictedDecision, predictionOf } from "./prediction.ts";
import { proseFiller } from "./prose.ts";
import { solutionChanges } from "./solution.ts";
import { type Versus, versusOf } from "./versus.ts";

export interface TaughtGoal {
  task: string;
  hint: string;
  after: string;
  checks: GoalCheck[];
  solution: Change[];
}

/** A lesson with its prose filled in and its goals checked against the run. */
export interface Taught {
  title: string;
  intro: string;
  prediction: Prediction | undefined;
  reveal: string;
  versus: Versus | undefined;
  goals: TaughtGoal[];
}

/** Undefined for a scenario that is no lesson. */
export function* teach(
  source: ScenarioSource,
  objects: readonly KubeObject[],
  simulation: Simulation,
): Task<Taught | undefined> {
  const spec = specOf(objects);
  const lesson = spec.lesson;
  if (!lesson) return undefined;
  const fill = proseFiller(simulation, predictedDecision(lesson, simulation));
  const goals: TaughtGoal[] = [];
  for (const goal of lesson.goals ?? []) {
    const { task, hint = "", after = "", solution = [] } = goal;
    const checks = yield* checkGoal(goal, objects, simulation);
    goals.push({
      task: fill(task),
      hint: fill(hint),
      after: fill(after),
      checks,
      solution: solutionChanges(solution, objects),
    });
  }
  return {
    title: spec.title ?? "Lesson",
    intro: fill(lesson.intro),
    prediction: predictionOf(lesson, simulation),
    reveal: fill(lesson.reveal ?? ""),
    versus: lesson.versus && (yield* versusOf(lesson.versus, source, spec, simulation)),
    goals,
  };
}
