import type { FieldRef, Path } from "../../model/field.ts";
import type { KubeObject } from "../../model/objects.ts";

export type Change =
  /** Makes missing parents. An index equal to a list's length appends. */
  | { op: "set"; field: FieldRef; value: unknown }
  | { op: "append"; field: FieldRef; value: unknown }
  /** An empty path removes the whole object. */
  | { op: "remove"; field: FieldRef }
  /** Within one object, with its comments. `to` is read after the value has been taken out; in a list it inserts. */
  | { op: "move"; field: FieldRef; to: Path }
  /** In place of any object of the same id. */
  | { op: "add"; object: KubeObject };
