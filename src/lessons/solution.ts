import type { Change } from "../manifest/patch.ts";
import { isFields } from "../manifest/text/value.ts";
import { type FieldRef, fieldOf, idOf, within } from "../model/field.ts";
import type { SolutionPatch, Versions } from "../model/lesson.ts";
import type { KubeObject } from "../model/objects.ts";

/** A JSON merge patch as the fewest changes, so that the learner's comments and layout survive. */
function merge(current: unknown, patch: unknown, field: FieldRef): Change[] {
  if (patch === null) return current === undefined ? [] : [{ op: "remove", field }];
  if (!isFields(patch) || !isFields(current))
    return JSON.stringify(current) === JSON.stringify(patch) ? [] : [{ op: "set", field, value: patch }];
  return Object.entries(patch).flatMap(([key, value]) =>
    merge(Object.hasOwn(current, key) ? current[key] : undefined, value, within(field, key)),
  );
}

export function solutionChanges(solution: readonly SolutionPatch[], objects: readonly KubeObject[]): Change[] {
  return solution.flatMap((patch): Change[] => {
    // It may be no valid object at all; reading the changed text will then say so.
    const id = idOf({ metadata: {}, ...patch } as KubeObject);
    const current = objects.find((object) => idOf(object) === id);
    return current ? merge(current, patch, fieldOf(current)) : [{ op: "add", object: patch as KubeObject }];
  });
}

export function versionChanges({ scheduler, autoscaler }: Versions): Change[] {
  const set = (value: string | undefined, ...path: string[]): Change[] =>
    value ? [{ op: "set", field: { object: "Scenario", path: ["spec", ...path] }, value }] : [];
  return [...set(scheduler, "scheduler"), ...set(autoscaler, "autoscaler", "version")];
}
