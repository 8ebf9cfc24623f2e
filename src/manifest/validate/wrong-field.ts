// What to say about a field that is unknown or missing, and how to mend it.
import type { Path } from "../../model/field.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { STAND_IN_CONTAINER } from "../schema/pod.ts";
import type { Problem, Schema, SchemaOf } from "../schema/schema.ts";
import { valueAt } from "../text/value.ts";
import { homeOf, type Level, moveTo, placeOf, strayKey } from "./misplaced.ts";
import { nearest } from "./nearest.ts";
import { joinedPair } from "./wrong-value.ts";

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

export function misplaced(path: Path, value: unknown, home: Level): Pick<Problem, "message" | "fix"> {
  return { message: `${path.at(-1)} does not belong here. It goes ${placeOf(home)}.`, fix: moveTo(home, path, value) };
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
  if (home && meant?.toLowerCase() !== key.toLowerCase())
    return { ...about, ...misplaced(path, value, home), stands: String(home.path[parent.length]) };
  const joined = value === null && joinedPair(path);
  if (joined) return { ...joined, stands: key.replace(/:.*/, "") };
  if (meant) {
    const fix = { title: `Write ${meant}`, rewrites: [{ rename: path, key: meant }] };
    return { ...about, message: `There is no field ${key}. Did you mean ${meant}?`, fix, stands: meant };
  }
  const owner = parent.findLast((name) => typeof name === "string") ?? "this object";
  const message = fromCluster
    ? `${key} in ${owner} is not known here and is ignored. It may come from a newer cluster.`
    : `There is no field ${key} in ${owner}.`;
  return { ...about, message };
}

const USUAL = new Map<string, unknown>([
  ["topologyKey", HOSTNAME],
  ["weight", 100],
  ["maxSkew", 1],
  ["whenUnsatisfiable", "DoNotSchedule"],
  ["containers", [STAND_IN_CONTAINER]],
]);

/** The usual value is offered only if the user's own does not stand somewhere else in the object. */
export function missingField(key: string, levels: readonly Level[]): Problem {
  const [root, level] = [levels[0]!, levels.at(-1)!];
  const { schema, value: holder, path } = level;
  const stray = USUAL.has(key) || key === "selector" ? strayKey(key, root.schema, root.value) : undefined;
  const about = { severity: "error", code: "missing-field", atKey: true } as const;
  if (stray) return { ...about, path: stray, ...misplaced(stray, valueAt(root.value, stray), level) };
  const matchLabels = valueAt(holder, ["template", "metadata", "labels"]);
  const value = key === "selector" && matchLabels ? { matchLabels } : USUAL.get(key);
  const title = typeof value === "object" ? `Add ${key}` : `Add ${key}: ${value}`;
  return {
    ...about,
    message: `${key} is missing. ${schema.fields.get(key)?.description ?? ""}`.trim(),
    path,
    fix: value ? { title, rewrites: [{ set: [...path, key], value }] } : undefined,
  };
}
