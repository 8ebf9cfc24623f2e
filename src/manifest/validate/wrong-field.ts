// What to say about a field that is unknown or missing, and how to mend it.
import type { Path } from "../../model/field.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { STAND_IN_CONTAINER } from "../schema/pod.ts";
import type { Problem, Schema, SchemaOf } from "../schema/schema.ts";
import { formatPath, isFields, valueAt } from "../text/value.ts";
import { nearest } from "./nearest.ts";

/** A struct that is being checked, or one that holds it. */
export interface Level {
  schema: SchemaOf<"struct">;
  value: unknown;
  path: Path;
}

function suits(schema: Schema | undefined, value: unknown): boolean {
  if (!schema) return false;
  if (schema.type === "list") return Array.isArray(value);
  return ["struct", "dictionary"].includes(schema.type) === isFields(value);
}

/** The nearest place, below this level or around it, that has a field of this name. */
function homeOf(key: string, value: unknown, levels: readonly Level[]): Level | undefined {
  const queue = levels.toReversed().map((level) => ({ ...level, depth: 0 }));
  for (const level of queue) {
    if (suits(level.schema.fields.get(key), value)) return level;
    for (const [name, schema] of level.depth < 3 ? level.schema.fields : [])
      if (schema.type === "struct" && name !== "status")
        queue.push({
          schema,
          value: valueAt(level.value, [name]),
          path: [...level.path, name],
          depth: level.depth + 1,
        });
  }
  return undefined;
}

interface Lookup {
  /** The field of this struct that it may be a slip for. */
  meant: string | undefined;
  /** Whether the object has a field of this name anywhere. */
  isElsewhere: boolean;
}

function hasField(schema: Schema, key: string): boolean {
  if (schema.type === "list") return hasField(schema.items, key);
  if (schema.type === "kinds") return [...schema.kinds.values()].some((kind) => hasField(kind, key));
  return schema.type === "struct" && [...schema.fields].some(([name, field]) => name === key || hasField(field, key));
}

// A newer cluster's field stands in every one of its pods.
let last: (Lookup & { key: string; schema: Schema; root: Schema })[] = [];

function lookUp(key: string, schema: SchemaOf<"struct">, root: Schema): Lookup {
  const known = last.find((each) => each.key === key && each.schema === schema && each.root === root);
  if (known) return known;
  const meant = nearest(key, [...schema.fields.keys(), ...(schema.unread === "any" ? [] : schema.unread)]);
  const lookup = { key, schema, root, meant, isElsewhere: hasField(root, key) };
  last = [lookup, ...last.slice(0, 20)];
  return lookup;
}

/** `stands` is the field of this level that it seems to be meant as. */
export function unknownField(
  key: string,
  levels: readonly Level[],
  fromCluster: boolean,
): Problem & { stands?: string } {
  const { schema, value: holder, path: parent } = levels.at(-1)!;
  const path = [...parent, key];
  const value = valueAt(holder, [key]);
  const about = { severity: fromCluster ? "warning" : "error", code: "unknown-field", path, atKey: true } as const;

  const lookup = lookUp(key, schema, levels[0]!.schema);
  const meant = lookup.meant && valueAt(holder, [lookup.meant]) === undefined ? lookup.meant : undefined;
  const home = lookup.isElsewhere ? homeOf(key, value, levels) : undefined;
  if (home && meant?.toLowerCase() !== key.toLowerCase()) {
    const place = home.path.length > 0 ? `under ${formatPath(home.path)}` : "at the top of the object";
    const fix = { title: `Move it ${place}`, rewrites: [{ move: path, to: [...home.path, key], value }] };
    const isFree = valueAt(home.value, [key]) == null;
    const stands = home.path[parent.length];
    return {
      ...about,
      message: `${key} does not belong here. It goes ${place}.`,
      fix: isFree ? fix : undefined,
      stands: String(stands),
    };
  }
  if (meant) {
    const fix = { title: `Write ${meant}`, rewrites: [{ rename: path, key: meant }] };
    return { ...about, message: `There is no field ${key}. Did you mean ${meant}?`, fix, stands: meant };
  }
  const owner = parent.findLast((name) => typeof name === "string") ?? "this object";
  const message = fromCluster
    ? `${key} in ${owner} is not known here and is ignored. It may come from a newer cluster.`
    : `There is no field ${key} in ${owner}.`;
  return { ...about, message, fix: { title: `Remove ${key}`, rewrites: [{ remove: path }] } };
}

const USUAL = new Map<string, unknown>([
  ["topologyKey", HOSTNAME],
  ["weight", 100],
  ["maxSkew", 1],
  ["whenUnsatisfiable", "DoNotSchedule"],
  ["containers", [STAND_IN_CONTAINER]],
]);

export function missingField(key: string, { schema, value: holder, path }: Level): Problem {
  const matchLabels = valueAt(holder, ["template", "metadata", "labels"]);
  const value = key === "selector" && matchLabels ? { matchLabels } : USUAL.get(key);
  const title = typeof value === "object" ? `Add ${key}` : `Add ${key}: ${value}`;
  return {
    severity: "error",
    code: "missing-field",
    message: `${key} is missing. ${schema.fields.get(key)?.description ?? ""}`.trim(),
    path,
    atKey: true,
    fix: value ? { title, rewrites: [{ set: [...path, key], value }] } : undefined,
  };
}
