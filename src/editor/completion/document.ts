// What the document around the cursor says, though the cursor's own line may not parse.
import { load } from "js-yaml";
import { SCHEMAS } from "../../manifest/schema/kinds.ts";
import { podSpec } from "../../manifest/schema/pod.ts";
import type { Schema } from "../../manifest/schema/schema.ts";
import { type Fields, isFields, valueAt } from "../../manifest/text/value.ts";
import { isKind, keyOfKind } from "../../model/kinds.ts";
import type { Name } from "./names.ts";

const SEPARATOR = /^---/;

/** `above` and `below` are the lines on either side of the cursor's. Empty if they do not parse. */
export function objectAround(above: readonly string[], below: readonly string[]): Fields {
  const own = above.slice(above.findLastIndex((line) => SEPARATOR.test(line)) + 1);
  const end = below.findIndex((line) => SEPARATOR.test(line));
  for (const lines of [[...own, ...below.slice(0, end < 0 ? undefined : end)], own]) {
    try {
      const value = load(lines.join("\n"));
      if (isFields(value)) return value;
    } catch {
      // The lines above alone may still parse.
    }
  }
  return {};
}

/** Those of the pods that the object makes, where the cursor is. */
export function ownLabels(object: Fields, path: readonly string[]): Map<string, string[]> | undefined {
  const template = path.slice(0, Math.max(0, path.lastIndexOf("spec")));
  const labels = [
    [...template, "metadata", "labels"],
    ["spec", "selector", "matchLabels"],
  ]
    .map((place) => valueAt(object, place))
    .find(isFields);
  const entries = Object.entries(labels ?? {}).map(([key, value]): [string, string[]] => [key, [String(value)]]);
  return entries.length > 0 ? new Map(entries) : undefined;
}

/** Whether the cursor stands between a key that has no value yet and the next document. */
export function isAfterLastKey(above: readonly string[], below: readonly string[]): boolean {
  const hasContent = (line: string): boolean => !/^\s*(?:#|$)/.test(line);
  return /:\s*$/.test(above.findLast(hasContent) ?? "") && SEPARATOR.test(below.find(hasContent) ?? "");
}

/** The fields that the mapping at `path` lacks. In a list, that is its last entry. */
export function fieldsAt(object: Fields, path: readonly string[]): Name[] {
  const kind = keyOfKind({ apiVersion: String(object.apiVersion), kind: String(object.kind) });
  if (object.kind && !isKind(kind)) return [];
  let schema: Schema | undefined = isKind(kind) ? SCHEMAS[kind] : podSpec;
  let value: unknown = object;
  for (const key of path) {
    schema = schema?.type === "struct" ? schema.fields.get(key) : undefined;
    value = valueAt(value, [key]);
    if (schema?.type === "list" && Array.isArray(value)) [schema, value] = [schema.items, value.at(-1)];
  }
  const fields = schema?.type === "struct" ? [...schema.fields.keys()] : [];
  return fields
    .filter((text) => valueAt(value, [text]) === undefined)
    .map((text) => ({ text, detail: "", isKey: true }));
}
