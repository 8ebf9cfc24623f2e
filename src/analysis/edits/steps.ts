import type { Change } from "../../manifest/patch.ts";
import { type FieldRef, within } from "../../model/field.ts";
import { type KubeObject, specOf } from "../../model/objects.ts";
import type { Step } from "../../model/scenario.ts";
import type { CurrentRun, Edit } from "./edit.ts";

const STEPS_FIELD: FieldRef = { object: "Scenario", path: ["spec", "steps"] };

export function stepsOf(objects: readonly KubeObject[]): Step[] {
  return specOf(objects).steps ?? [];
}

export function addSteps(steps: readonly Step[]): Edit {
  return { changes: steps.map((value) => ({ op: "append", field: STEPS_FIELD, value })), said: [], addsSteps: true };
}

/** Takes one of `count` steps out. With the last one left, the key goes too. */
export function stepRemoval(index: number, count: number): Change {
  return { op: "remove", field: count === 1 ? STEPS_FIELD : within(STEPS_FIELD, index) };
}

export function removeStep({ manifest, timeline }: CurrentRun, index: number): Edit {
  const said = [`Removed the step "${timeline.playedSteps[index + 1]?.title}".`];
  return { changes: [stepRemoval(index, stepsOf(manifest.objects).length)], said };
}

export function moveStep(from: number, to: number): Edit {
  return { changes: [{ op: "move", field: within(STEPS_FIELD, from), to: [...STEPS_FIELD.path, to] }], said: [] };
}
