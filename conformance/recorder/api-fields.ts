// The names of the fields that the real API server publishes in its OpenAPI document.
import { KINDS, nameOfKind } from "../../src/model/kinds.ts";
import type { ControlPlane } from "../kubernetes/control-plane.ts";

interface Definition {
  $ref?: string;
  items?: Definition;
  properties?: Record<string, Definition>;
  "x-kubernetes-group-version-kind"?: { group: string; version: string; kind: string }[];
}

export interface ApiFields {
  kubernetes: string;
  /** The type of each `apiVersion kind`. */
  kinds: Record<string, string>;
  /** Each type's fields, separated by spaces: `name`, or `name:Type` for one that holds one or more of that type. */
  types: Record<string, string>;
}

/** `core.v1.Pod` of `#/definitions/io.k8s.api.core.v1.Pod`. */
function shortened(reference: string): string {
  return reference.split(".").slice(-3).join(".");
}

export async function recordApiFields({ client, version }: ControlPlane): Promise<ApiFields> {
  const { definitions } = await client.send<{ definitions: Record<string, Definition> }>("GET", "/openapi/v2");
  const fields: ApiFields = { kubernetes: version, kinds: {}, types: {} };

  function typeOf(reference: string | undefined): string | undefined {
    const properties = reference && definitions[reference.replace("#/definitions/", "")]?.properties;
    if (!properties) return undefined;
    const type = shortened(reference);
    if (type in fields.types) return type;
    fields.types[type] = "";
    fields.types[type] = Object.entries(properties)
      .map(([name, { $ref, items }]) => [name, typeOf($ref ?? items?.$ref)].filter(Boolean).join(":"))
      .join(" ");
    return type;
  }

  const read = new Set(Object.keys(KINDS).map(nameOfKind));
  for (const [name, definition] of Object.entries(definitions))
    for (const { group, version, kind } of definition["x-kubernetes-group-version-kind"] ?? [])
      if (read.has(kind)) fields.kinds[`${group ? `${group}/` : ""}${version} ${kind}`] = typeOf(name) ?? "";
  return fields;
}
