// Where a field that is written at the wrong depth belongs, and where a missing one is written.
import type { Path } from "../../model/field.ts";
import type { Problem, Schema, SchemaOf } from "../schema/schema.ts";
import { formatPath, isFields, valueAt } from "../text/value.ts";

/** A struct that is being checked, or one that holds it. */
export interface Level {
  schema: SchemaOf<"struct">;
  value: unknown;
  path: Path;
}

const DEEPEST_UNWRITTEN = 3;

function suits(schema: Schema | undefined, value: unknown): boolean {
  if (!schema) return false;
  if (schema.type === "list") return Array.isArray(value);
  return ["struct", "dictionary"].includes(schema.type) === isFields(value);
}

/** The structs just below one, written or not. Of a list, the items that lack `key`, the last first. */
function levelsBelow({ schema, value, path }: Level, key: string): Level[] {
  return [...schema.fields].flatMap(([name, field]): Level[] => {
    const child = valueAt(value, [name]);
    if (field.type === "struct")
      return name === "status" ? [] : [{ schema: field, value: child, path: [...path, name] }];
    if (field.type !== "list" || field.items.type !== "struct" || !Array.isArray(child)) return [];
    const { items } = field;
    return child
      .map((item: unknown, index) => ({ schema: items, value: item, path: [...path, name, index] }))
      .filter((item) => isFields(item.value) && item.value[key] == null)
      .reverse();
  });
}

/** The nearest place, below this level or around it, that has a field of this name. One that needs it comes first, then one that is written. */
export function homeOf(key: string, value: unknown, levels: readonly Level[]): Level | undefined {
  const queue = levels.toReversed().map((level) => ({ ...level, depth: 0 }));
  const seen = new Set(levels.map(({ path }) => formatPath(path)));
  const homes: Level[] = [];
  for (const level of queue) {
    if (suits(level.schema.fields.get(key), value)) homes.push(level);
    for (const below of levelsBelow(level, key))
      if (!seen.has(formatPath(below.path)) && (isFields(below.value) || level.depth < DEEPEST_UNWRITTEN))
        queue.push({ ...below, depth: level.depth + 1 });
  }
  const free = homes.filter(({ value: holder }) => isFields(holder) && holder[key] == null);
  return (
    free.find(({ schema }) => schema.required.includes(key)) ??
    free.find(({ path }) => path.length === homes[0]?.path.length) ??
    homes[0]
  );
}

/** The path of a key of this name that stands where no field is read under it: as a label, or as an unknown field. */
export function strayKey(key: string, schema: Schema | undefined, value: unknown, path: Path = []): Path | undefined {
  if (typeof value !== "object" || value === null || schema?.type === "kinds") return undefined;
  for (const [name, child] of Object.entries(value)) {
    const field = schema?.type === "struct" ? schema.fields.get(name) : undefined;
    if (name === key && !field) return [...path, name];
    if (schema?.type === "struct" && !field && (schema.unread === "any" || schema.unread.has(name))) continue;
    const step = Array.isArray(value) ? Number(name) : name;
    const found = strayKey(key, schema?.type === "list" ? schema.items : field, child, [...path, step]);
    if (found) return found;
  }
  return undefined;
}

export function placeOf({ path }: Level): string {
  return path.length > 0 ? `under ${formatPath(path)}` : "at the top of the object";
}

/** Undefined if the home has a value of its own, which would be lost. */
export function moveTo(home: Level, from: Path, value: unknown): Problem["fix"] {
  const key = String(from.at(-1));
  const named = home.path.findLastIndex((step) => typeof step === "string");
  const title = `Move ${key} ${placeOf({ ...home, path: home.path.slice(Math.max(0, named)) })}`;
  const rewrites = [{ move: from, to: [...home.path, key], value }];
  return valueAt(home.value, [key]) == null ? { title, rewrites } : undefined;
}
