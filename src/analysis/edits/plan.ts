// Turns what a menu or dialog asks for into changes that leave a valid text, and no step without its target.

import { prepareStep } from "../../cluster/steps/steps.ts";
import { simulateObjects } from "../../cluster/whole-engine.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { isError } from "../../model/diagnostic.ts";
import type { KubeObject } from "../../model/objects.ts";
import { listOf } from "../../model/phrase.ts";
import type { Step } from "../../model/scenario.ts";
import type { Task } from "../../model/task.ts";
import { addNode } from "./add-node.ts";
import { applyCopy } from "./apply.ts";
import { changeNode, type NodeChange } from "./change-node.ts";
import type { CurrentRun, Edit, Refused } from "./edit.ts";
import type { Pattern } from "./patterns.ts";
import { addPool, changePool, type PoolShape } from "./pools.ts";
import { removeNode } from "./remove-node.ts";
import { addSteps, moveStep, removeStep, stepRemoval, stepsOf } from "./steps.ts";
import { tryOut } from "./try-out.ts";
import { addPod, addWorkload, type PodShape, removeWorkload } from "./workloads.ts";

/** A workload is its index in the timeline, and steps count from 0. */
export type EditRequest =
  | { kind: "add-node"; like?: string }
  | ({ kind: "add-pool" } & PoolShape)
  | { kind: "change-pool"; node: string; shape: PoolShape }
  | { kind: "remove-node"; node: string }
  | ({ kind: "change-node" } & NodeChange)
  | ({ kind: "add-pod" } & PodShape)
  | { kind: "add-workload"; pattern: Pattern }
  | { kind: "remove-workload"; workload: number }
  | { kind: "apply-copy"; workload: number }
  | { kind: "add-step"; step: Step }
  | { kind: "remove-step"; index: number }
  | { kind: "move-step"; index: number; to: number };

function editFor(currentRun: CurrentRun, request: EditRequest): Edit | Refused {
  switch (request.kind) {
    case "add-node":
      return addNode(currentRun, request.like);
    case "add-pool":
      return addPool(currentRun, request);
    case "change-pool":
      return changePool(currentRun, request.node, request.shape);
    case "remove-node":
      return removeNode(currentRun, request.node);
    case "change-node":
      return changeNode(currentRun, request);
    case "add-pod":
      return addPod(currentRun, request);
    case "add-workload":
      return addWorkload(currentRun, request.pattern);
    case "remove-workload":
      return removeWorkload(currentRun, request.workload);
    case "apply-copy":
      return applyCopy(currentRun, request.workload);
    case "add-step":
      return addSteps([request.step]);
    case "remove-step":
      return removeStep(currentRun, request.index);
    case "move-step":
      return moveStep(request.index, request.to);
  }
}

/** The step whose node, zone, pod or workload is not there when it runs. */
function orphanOf({ code, field }: FieldDiagnostic): number | undefined {
  const index = code === "unknown-target" ? field?.path[2] : undefined;
  return typeof index === "number" ? index : undefined;
}

function withSteps(objects: readonly KubeObject[], steps: Step[]): KubeObject[] {
  return objects.map((object) =>
    object.kind === "Scenario" ? { ...object, spec: { ...object.spec, steps } } : object,
  );
}

/** Runs the steps, and adds to the edit the removal of each that it has left without a target. */
function* withoutOrphans(edit: Edit, objects: readonly KubeObject[], mayDrop: boolean): Task<Edit | Refused> {
  const steps = [...stepsOf(objects)];
  const changes = [...edit.changes];
  const dropped: string[] = [];
  while (steps.length > 0) {
    const error = (yield* simulateObjects(withSteps(objects, steps))).findings.find(isError);
    if (!error) break;
    const index = mayDrop ? orphanOf(error) : undefined;
    if (index === undefined) return { refusal: error.message };
    changes.push(stepRemoval(index, steps.length));
    dropped.push(`"${prepareStep(steps.splice(index, 1)[0]!, index).title}"`);
  }
  if (dropped.length === 0) return edit;
  const which = `${dropped.length === 1 ? "step" : "steps"} ${listOf(dropped)}`;
  return { changes, said: [...edit.said, `Dropped the ${which}, which had nothing left to act on.`] };
}

export function* plan(currentRun: CurrentRun, request: EditRequest, dump?: string): Task<Edit | Refused> {
  const edit = editFor(currentRun, request);
  if ("refusal" in edit) return edit;
  const tried = tryOut({ text: currentRun.manifest.text, dump }, edit.changes);
  if ("refusal" in tried) return tried;
  // A step at the end cannot strand another, and a large cluster is spared a run.
  return edit.addsSteps ? edit : yield* withoutOrphans(edit, tried.objects, request.kind !== "move-step");
}
