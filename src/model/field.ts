import type { FieldRef, ObjectId, Path } from "./field-ref.ts";
import { KINDS } from "./kinds.ts";
import { type KubeObject, keyOf, kindOf } from "./objects.ts";
import { provenanceOf } from "./provenance.ts";
import type { Resource } from "./resource.ts";

export type { FieldRef, ObjectId, Path };

export function idOf(object: KubeObject): ObjectId {
  const kind = kindOf(object);
  const { scope } = KINDS[kind];
  if (scope === "single") return kind;
  const named = object as Resource<string>;
  return `${provenanceOf(object).standsFor?.kind ?? kind}/${scope === "cluster" ? named.metadata.name : keyOf(named)}`;
}

export function fieldOf(object: KubeObject, ...path: Path): FieldRef {
  return { object: idOf(object), path };
}

export function within(field: FieldRef, ...path: Path): FieldRef {
  return { object: field.object, path: [...field.path, ...path] };
}
