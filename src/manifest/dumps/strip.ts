import { servedVersion } from "../../model/kinds.ts";
import { type KubeObject, kindOf } from "../../model/objects.ts";
import { SCHEMAS } from "../schema/kinds.ts";
import type { Schema, SchemaOf } from "../schema/schema.ts";
import type { Fields } from "../text/value.ts";

/** Sees each text that is kept, with the field that holds it, and gives what to keep in its place. */
export interface Rewording {
  value(text: string, schema: SchemaOf<"string" | "scalar">, field: string): string;
  key(text: string): string;
}

function kept(schema: Schema, whole: unknown, field: string, rewording: Rewording | undefined): unknown {
  const value = schema.prune ? schema.prune(whole) : whole;
  if (value == null) return value;
  switch (schema.type) {
    case "struct": {
      const fields: Fields = {};
      for (const [name, part] of schema.fields) {
        const child = (value as Fields)[name];
        const keptChild = child === undefined ? undefined : kept(part, child, name, rewording);
        if (keptChild !== undefined) fields[name] = keptChild;
      }
      return fields;
    }
    case "list":
      return (value as unknown[]).map((item) => kept(schema.items, item, field, rewording));
    case "dictionary": {
      // One price may stand for those of all zones.
      if (typeof value === "number") return value;
      const entries = Object.entries(value as Fields);
      return Object.fromEntries(
        entries.map(([key, entry]) => [rewording?.key(key) ?? key, kept(schema.values, entry, field, rewording)]),
      );
    }
    case "kinds":
      return strip(value as KubeObject, rewording);
    case "string":
    case "scalar":
      return rewording && typeof value === "string" ? rewording.value(value, schema, field) : value;
    case "open":
      return rewording ? undefined : value;
    default:
      return value;
  }
}

/**
 * A copy of a valid object with only the fields that the schema reads, under today's apiVersion. It is a list of what
 * to keep, so a field that Kubernetes adds later cannot slip through.
 */
export function strip<Kept extends KubeObject>(object: Kept, rewording?: Rewording): Kept {
  const kind = kindOf(object);
  const apiVersion = servedVersion(kind, object.apiVersion);
  return Object.assign(kept(SCHEMAS[kind], object, "", rewording) as Kept, { apiVersion });
}

/** The same for an object of a kind that a Scenario describes. */
export function stripBy(schema: Schema, value: Fields): Fields {
  return kept(schema, value, "", undefined) as Fields;
}
