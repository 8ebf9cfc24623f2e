export type Path = readonly (string | number)[];

/** `Deployment/default/web`, `Node/node-1`, or only the kind where a scenario has but one. */
export type ObjectId = string;

/** Names a value in a way that survives edits to the text. Only `manifest/` knows its offsets. */
export interface FieldRef {
  object: ObjectId;
  path: Path;
}
