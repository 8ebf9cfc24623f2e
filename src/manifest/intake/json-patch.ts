// RFC 6902 operations, as kustomize applies them, keeping track of the operation that each field is written in.
import type { Path } from "../../model/field.ts";
import { type Candidate, type LocatedProblem, noteAt } from "../reading/candidate.ts";
import type { ObjectSource } from "../reading/object-source.ts";
import { type Fields, formatPath, isFields, valueAt, withValueAt } from "../text/value.ts";

const OPERATIONS = ["add", "replace", "remove", "move", "copy", "test"];
const DEEPEST = 30;

export function isJsonPatch(value: unknown): value is Fields[] {
  return (
    Array.isArray(value) && value.length > 0 && value.every((item) => isFields(item) && "op" in item && "path" in item)
  );
}

/** The pointer's steps as they apply to this object, where `-` is the end of a list. */
function pathIn(object: unknown, pointer: unknown): Path | undefined {
  if (typeof pointer !== "string" || !pointer.startsWith("/")) return undefined;
  const path: (string | number)[] = [];
  for (const step of pointer.split("/").slice(1, DEEPEST)) {
    const parent = valueAt(object, path);
    const isIndex = !isFields(parent) && /^(?:\d+|-)$/.test(step);
    const end = Array.isArray(parent) ? parent.length : 0;
    const index = step === "-" ? end : Number(step);
    path.push(isIndex ? index : step.replaceAll("~1", "/").replaceAll("~0", "~"));
  }
  return path;
}

function inserted(object: unknown, path: Path, value: unknown): unknown {
  const [list, index] = [valueAt(object, path.slice(0, -1)), path.at(-1)];
  if (!Array.isArray(list) || typeof index !== "number") return withValueAt(object, path, value);
  return withValueAt(object, path.slice(0, -1), list.toSpliced(index, 0, value));
}

/** Why kustomize would refuse the operation on this object. */
function refusalOf({ op, value }: Fields, object: unknown, path: Path, from: Path | undefined): string | undefined {
  const lacks = (needed: Path): string | undefined =>
    valueAt(object, needed) === undefined ? `The base has no ${formatPath(needed)}, so this ${op} fails.` : undefined;
  const parent = path.slice(0, -1);
  if (op === "test")
    return JSON.stringify(valueAt(object, path)) === JSON.stringify(value) ? undefined : "The base fails this test.";
  if (op === "remove") return lacks(path);
  // kustomize lets replace set a key that is not there yet.
  return (from && lacks(from)) ?? lacks(parent);
}

/** Without its real base, an operation makes the parents that it needs. */
export function applyJsonPatch(
  base: Candidate,
  operations: readonly Fields[],
  written: ObjectSource,
  { isBaseAssumed }: { isBaseAssumed: boolean },
): LocatedProblem[] {
  const parts = [...(base.source.parts ?? [])];
  const problems: LocatedProblem[] = [];
  let object: unknown = base.value;
  for (const [index, operation] of operations.entries()) {
    const { op } = operation;
    const here = { document: written.document, path: [...written.path, index] };
    const isTransfer = op === "move" || op === "copy";
    const [path, from] = [pathIn(object, operation.path), isTransfer ? pathIn(object, operation.from) : undefined];
    if (!OPERATIONS.includes(String(op)) || !path || (isTransfer && !from)) {
      const message = `A JSON patch needs an op of ${OPERATIONS.join(", ")}, and paths that start with /.`;
      problems.push(noteAt(here, "error", "patch", message));
      continue;
    }
    const refusal = refusalOf(operation, object, path, from);
    if (refusal && !isBaseAssumed) problems.push(noteAt(here, "error", "patch", refusal));
    if (op === "test" || (refusal && (!isBaseAssumed || op === "remove" || from))) continue;
    const value = from ? valueAt(object, from) : operation.value;
    const list = valueAt(object, path.slice(0, -1));
    // The later items of a list no longer have the indices under which they are written.
    if (op !== "replace" && Array.isArray(list) && Number(path.at(-1)) < list.length)
      parts.push({ ...here, mount: path.slice(0, -1), readOnly: true });
    if (op === "remove" || op === "move") object = withValueAt(object, from ?? path, undefined);
    if (op !== "remove") object = op === "replace" ? withValueAt(object, path, value) : inserted(object, path, value);
    const hasValue = op === "add" || op === "replace";
    parts.push({
      ...here,
      path: [...here.path, hasValue ? "value" : "op"],
      mount: path,
      readOnly: written.readOnly || !hasValue,
    });
  }
  base.value = object as Fields;
  base.source = { ...base.source, parts };
  return problems;
}
