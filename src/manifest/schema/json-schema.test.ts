import { expect, it } from "vitest";
import { documentSchema, type JsonSchema } from "./json-schema.ts";

function undescribed(schema: JsonSchema | undefined, seen: Set<JsonSchema>): string[] {
  if (!schema || seen.has(schema)) return [];
  seen.add(schema);
  const fields = Object.entries(schema.properties ?? {});
  const parts = [schema.items, schema.additionalProperties, schema.then, schema.else, ...(schema.allOf ?? [])];
  return [
    ...fields.filter(([, { description }]) => !description).map(([name]) => name),
    ...[...fields.map(([, field]) => field), ...parts].flatMap((part) => undescribed(part, seen)),
  ];
}

it("has hover help for every field", () => {
  expect(undescribed(documentSchema(), new Set())).toEqual([]);
});

it("offers a pod's fields in a document that has no kind", () => {
  const fragment = documentSchema().allOf?.at(-1)?.else?.properties;
  expect(fragment?.tolerations?.items?.properties?.operator?.enum).toEqual(["Equal", "Exists", "Gt", "Lt"]);
});
