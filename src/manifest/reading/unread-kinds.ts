import { listOf } from "../../model/phrase.ts";
import { isFields, valueAt } from "../text/value.ts";
import type { Foreign, LocatedProblem } from "./gather.ts";

function holdsPods(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null || depth === 0) return false;
  if (isFields(value) && (Array.isArray(value.containers) || isFields(value.affinity))) return true;
  return Object.values(value).some((child) => holdsPods(child, depth - 1));
}

/** One note for the kinds that have no bearing on scheduling, and a warning for each kind whose pods are left out. */
export function notesOnForeign(foreign: readonly Foreign[]): LocatedProblem[] {
  const withPods = new Map<string, Foreign[]>();
  const counts = new Map<string, number>();
  let first: Foreign | undefined;
  for (const object of foreign) {
    const { kind, value } = object;
    if (kind === "CustomResourceDefinition" || !holdsPods(kind === "PodTemplate" ? value : value.spec, 7)) {
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      first ??= object;
    } else if (withPods.has(kind)) withPods.get(kind)?.push(object);
    else withPods.set(kind, [object]);
  }
  const notes = [...withPods].map(([kind, objects]): LocatedProblem => {
    const names = objects
      .map(({ value }) => valueAt(value, ["metadata", "name"]))
      .filter((name) => typeof name === "string");
    const message = `${kind} is not modelled, so no pods are made for ${listOf(names, 5) || "it"}. To try its template, put it in a Deployment.`;
    return {
      source: objects[0]!.source,
      problem: { severity: "warning", code: "unmodelled-pods", message, path: ["kind"] },
    };
  });
  if (!first) return notes;
  const kinds = [...counts].map(([kind, count]) => (count > 1 ? `${kind} (${count})` : kind));
  const message = `Passed over, as scheduling does not read them: ${listOf(kinds, 12)}.`;
  return [
    ...notes,
    { source: first.source, problem: { severity: "info", code: "passed-over", message, path: ["kind"] } },
  ];
}
