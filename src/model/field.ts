import { type Kind, type KubeObject, keyOf } from "./objects.ts";

export type Path = readonly (string | number)[];

/** `Deployment/default/web`, `Node/node-1`, or only the kind for Scenario and KubeSchedulerConfiguration. */
export type ObjectId = string;

/** Names a value in a way that survives edits to the text. Only `manifest/` knows its offsets. */
export interface FieldRef {
  object: ObjectId;
  path: Path;
}

const CLUSTER_SCOPED: ReadonlySet<Kind> = new Set<Kind>([
  "Node",
  "NodePool",
  "Namespace",
  "PriorityClass",
  "PersistentVolume",
  "StorageClass",
  "RuntimeClass",
]);

export function idOf(object: KubeObject): ObjectId {
  if (object.kind === "Scenario" || object.kind === "KubeSchedulerConfiguration") return object.kind;
  return `${object.kind}/${CLUSTER_SCOPED.has(object.kind) ? object.metadata.name : keyOf(object)}`;
}

export function fieldOf(object: KubeObject, ...path: Path): FieldRef {
  return { object: idOf(object), path };
}

export function within(field: FieldRef, ...path: Path): FieldRef {
  return { object: field.object, path: [...field.path, ...path] };
}
