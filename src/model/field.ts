import { KINDS } from "./kinds.ts";
import { type KubeObject, keyOf, kindOf } from "./objects.ts";
import type { Resource } from "./resource.ts";

export type Path = readonly (string | number)[];

/** `Deployment/default/web`, `Node/node-1`, or only the kind where a scenario has but one. */
export type ObjectId = string;

/** Names a value in a way that survives edits to the text. Only `manifest/` knows its offsets. */
export interface FieldRef {
  object: ObjectId;
  path: Path;
}

export function idOf(object: KubeObject): ObjectId {
  const kind = kindOf(object);
  const { scope } = KINDS[kind];
  if (scope === "single") return kind;
  const named = object as Resource<string>;
  return `${kind}/${scope === "cluster" ? named.metadata.name : keyOf(named)}`;
}

export function fieldOf(object: KubeObject, ...path: Path): FieldRef {
  return { object: idOf(object), path };
}

export function within(field: FieldRef, ...path: Path): FieldRef {
  return { object: field.object, path: [...field.path, ...path] };
}
