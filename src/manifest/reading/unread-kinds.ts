import { groupBy } from "../../model/collections.ts";
import { listOf } from "../../model/phrase.ts";
import { valueAt } from "../text/value.ts";
import type { Foreign, LocatedProblem } from "./candidate.ts";
import { type Bearing, bearingOf } from "./pod-bearing.ts";

const WARNINGS: Record<Bearing, (kind: string, names: string) => { code: string; message: string }> = {
  make: (kind, names) => ({
    code: "unmodelled-pods",
    message: `${kind} is not modelled, so no pods are made for ${names}. To try its template, put it in a Deployment.`,
  }),
  change: (kind, names) => ({
    code: "unmodelled-admission",
    message: `${kind} is not modelled: pods are admitted as written, though ${names} may change or refuse them.`,
  }),
};

function textAt({ value }: Foreign, field: string): string | undefined {
  const found = valueAt(value, ["metadata", field]);
  return typeof found === "string" ? found : undefined;
}

/** The objects that may make pods or change them. */
export function bearingOnPods(foreign: readonly Foreign[]): (Foreign & { key: string; may: Bearing })[] {
  return foreign.flatMap((object) => {
    const may = bearingOf(object.value);
    const key = `${textAt(object, "namespace") ?? "default"}/${textAt(object, "name") ?? ""}`;
    return may ? { ...object, key, may } : [];
  });
}

/** One note for the kinds that have no bearing on scheduling, and a warning for each kind that has. */
export function notesOnForeign(foreign: readonly Foreign[]): LocatedProblem[] {
  const notes = [...groupBy(bearingOnPods(foreign), ({ kind }) => kind)].map(([kind, objects]): LocatedProblem => {
    const { source, may } = objects[0]!;
    const names = objects.flatMap((object) => textAt(object, "name") ?? []);
    return {
      source,
      problem: { severity: "warning", path: ["kind"], ...WARNINGS[may](kind, listOf(names, 5) || "it") },
    };
  });
  const harmless = foreign.filter(({ value }) => !bearingOf(value));
  if (!harmless[0]) return notes;
  const kinds = [...groupBy(harmless, ({ kind }) => kind)].map(([kind, { length }]) =>
    length > 1 ? `${kind} (${length})` : kind,
  );
  const message = `Passed over, as scheduling does not read them: ${listOf(kinds, 12)}.`;
  return [
    ...notes,
    { source: harmless[0].source, problem: { severity: "info", code: "passed-over", message, path: ["kind"] } },
  ];
}
