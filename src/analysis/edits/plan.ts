// Turns what a hand does on the page into changes that leave a valid text, and no step without its target.

import { simulateObjects } from "../../cluster/simulate.ts";
import { prepareStep } from "../../cluster/steps/steps.ts";
import type { Finding } from "../../model/diagnostic.ts";
import { isError } from "../../model/diagnostic.ts";
import type { KubeObject } from "../../model/objects.ts";
import { listOf } from "../../model/phrase.ts";
import type { Step } from "../../model/scenario.ts";
import type { Task } from "../../model/task.ts";
import { addNode, addPool, type PoolShape } from "./add-node.ts";
import { applyCopy } from "./apply.ts";
import { changeNode, type NodeChange } from "./change-node.ts";
import type { Edit, Refused, Standing } from "./edit.ts";
import type { Pattern } from "./patterns.ts";
import { removeNode } from "./remove-node.ts";
import { addSteps, moveStep, removeStep, stepRemoval, stepsOf } from "./steps.ts";
import { tryOut } from "./try-out.ts";
import { addPod, addWorkload, type PodShape, removeWorkload } from "./workloads.ts";

/** A workload is its index in the timeline, and steps count from 0. */
export type Hand =
  | { kind: "add-node"; like?: string }
  | ({ kind: "add-pool" } & PoolShape)
  | { kind: "remove-node"; node: string }
  | ({ kind: "change-node" } & NodeChange)
  | ({ kind: "add-pod" } & PodShape)
  | { kind: "add-workload"; pattern: Pattern }
  | { kind: "remove-workload"; workload: number }
  | { kind: "apply-copy"; workload: number }
  | { kind: "add-step"; step: Step }
  | { kind: "remove-step"; index: number }
  | { kind: "move-step"; index: number; to: number };

function editFor(standing: Standing, hand: Hand): Edit | Refused {
  switch (hand.kind) {
    case "add-node":
      return addNode(standing, hand.like);
    case "add-pool":
      return addPool(standing, hand);
    case "remove-node":
      return removeNode(standing, hand.node);
    case "change-node":
      return changeNode(standing, hand);
    case "add-pod":
      return addPod(standing, hand);
    case "add-workload":
      return addWorkload(standing, hand.pattern);
    case "remove-workload":
      return removeWorkload(standing, hand.workload);
    case "apply-copy":
      return applyCopy(standing, hand.workload);
    case "add-step":
      return addSteps([hand.step]);
    case "remove-step":
      return removeStep(standing, hand.index);
    case "move-step":
      return moveStep(hand.index, hand.to);
  }
}

/** The step whose node, zone, pod or workload is not there when it runs. */
function orphanOf({ code, field }: Finding): number | undefined {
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

export function* plan(standing: Standing, hand: Hand, dump?: string): Task<Edit | Refused> {
  const edit = editFor(standing, hand);
  if ("refusal" in edit) return edit;
  const tried = tryOut({ text: standing.manifest.text, dump }, edit.changes);
  if ("refusal" in tried) return tried;
  // A step at the end cannot strand another, and a large cluster is spared a run.
  return edit.addsSteps ? edit : yield* withoutOrphans(edit, tried.objects, hand.kind !== "move-step");
}
