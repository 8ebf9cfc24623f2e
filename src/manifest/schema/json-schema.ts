// The schema as JSON Schema, for the editor's completion and hover. Mistakes are marked by `validate` alone.
import { isKind, KINDS, nameOfKind } from "../../model/kinds.ts";
import { affinity } from "./affinity.ts";
import { SCHEMAS } from "./kinds.ts";
import { podSpec, podTemplate } from "./pod.ts";
import type { Schema } from "./schema.ts";

export interface JsonSchema {
  description?: string;
  type?: "string" | "integer" | "number" | "boolean" | "array" | "object" | ("string" | "number")[];
  enum?: string[];
  examples?: string[];
  minimum?: number;
  maximum?: number;
  items?: JsonSchema;
  properties?: Record<string, JsonSchema>;
  additionalProperties?: JsonSchema;
  required?: string[];
  allOf?: JsonSchema[];
  if?: JsonSchema;
  then?: JsonSchema;
  else?: JsonSchema;
}

function when(condition: JsonSchema, consequence: JsonSchema, otherwise?: JsonSchema): JsonSchema {
  // biome-ignore lint/suspicious/noThenProperty: JSON Schema's own keyword
  return { if: condition, then: consequence, ...(otherwise && { else: otherwise }) };
}

function hasKind(kind: string, apiVersions?: string[]): JsonSchema {
  const properties = { kind: { enum: [kind] }, ...(apiVersions && { apiVersion: { enum: apiVersions } }) };
  return { properties, required: ["kind"] };
}

function propertiesOf(fields: ReadonlyMap<string, Schema>): Record<string, JsonSchema> {
  return Object.fromEntries([...fields].map(([name, field]) => [name, convert(field)]));
}

function byKind(keys: readonly string[]): JsonSchema {
  const kinds = keys.filter(isKind);
  const names = kinds.map(nameOfKind);
  const apiVersions = [...new Set(kinds.map((kind) => KINDS[kind].apiVersion))];
  return {
    type: "object",
    properties: {
      apiVersion: { description: "The API group and version of the kind.", examples: apiVersions },
      kind: { description: "What sort of object this is.", examples: [...new Set(names)] },
    },
    allOf: kinds.map((kind) => {
      const { properties = {}, description } = convert(SCHEMAS[kind]);
      const { apiVersion: _, ...own } = properties;
      const { apiVersion, alsoServed = [] } = KINDS[kind];
      const name = nameOfKind(kind);
      const needsGroup = name !== kind || names.indexOf(name) !== names.lastIndexOf(name);
      const condition = hasKind(name, needsGroup ? [apiVersion, ...alsoServed] : undefined);
      return when(condition, { properties: { ...own, kind: { description } } });
    }),
  };
}

function shapeOf(schema: Schema): JsonSchema {
  switch (schema.type) {
    case "string":
      if (schema.choices) return { type: "string", enum: [...schema.choices] };
      return { type: "string", ...(schema.examples && { examples: [...schema.examples] }) };
    case "integer":
    case "number":
      return { type: schema.type, minimum: schema.min, maximum: schema.max };
    case "boolean":
      return { type: "boolean" };
    case "scalar":
      return { type: ["string", "number"] };
    case "list":
      return { type: "array", items: convert(schema.items) };
    case "dictionary":
      return { type: "object", additionalProperties: convert(schema.values) };
    case "struct":
      return { type: "object", properties: propertiesOf(schema.fields), required: [...schema.required] };
    case "kinds":
      return byKind([...schema.kinds.keys()]);
    case "open":
      return { type: "object" };
  }
}

// The pod's schema stands in seven kinds, and is built once.
const converted = new WeakMap<Schema, JsonSchema>();

function convert(schema: Schema): JsonSchema {
  const known = converted.get(schema) ?? {
    ...shapeOf(schema),
    ...(schema.description && { description: schema.description }),
  };
  converted.set(schema, known);
  return known;
}

/** Of one document: an object, a List of them, or a fragment. */
export function documentSchema(): JsonSchema {
  const object = byKind(Object.keys(SCHEMAS));
  const workloadSpec = convert(SCHEMAS.Deployment).properties?.spec?.properties;
  const specs = { ...workloadSpec, ...propertiesOf(podSpec.fields) };
  const fragment = {
    ...specs,
    ...propertiesOf(affinity.fields),
    ...propertiesOf(podTemplate.fields),
    spec: { type: "object", description: "A pod's or a workload's spec.", properties: specs },
  } satisfies Record<string, JsonSchema>;
  const list = when(hasKind("List"), {
    properties: { items: { type: "array", description: "Whole objects.", items: object } },
  });
  return {
    ...object,
    allOf: [...(object.allOf ?? []), list, when({ required: ["kind"] }, {}, { properties: fragment })],
  };
}
