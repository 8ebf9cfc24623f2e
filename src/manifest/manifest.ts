import type { Diagnostic } from "../model/diagnostic.ts";
import type { FieldRef, ObjectId } from "../model/field.ts";
import type { KubeObject } from "../model/objects.ts";

/** Offsets count from 0, lines and columns from 1. */
export interface Location {
  start: number;
  end: number;
  line: number;
  column: number;
  endLine: number;
  endColumn: number;
}

/** An object of a kind that is not read, though it may make pods or change them. */
export interface UnreadObject {
  kind: string;
  /** `namespace/name`. */
  key: string;
  may: "make" | "change";
  value: unknown;
  line: number | undefined;
}

/** A text once read. With an error among the diagnostics, its objects must not be run. */
export interface Manifest {
  text: string;
  /** Valid, in document order, one for each id, with fragments wrapped and what was left out assumed. */
  objects: KubeObject[];
  diagnostics: Diagnostic[];
  unread: UnreadObject[];
  /** The field, or the nearest one above it that is written. Undefined for an imported or assumed object. */
  locate(field: FieldRef): Location | undefined;
  /** Whether the object stands in the text. Unlike `locate`, this parses no positions. */
  isInText(object: ObjectId): boolean;
  /** Whether this very field stands in the text. */
  isWritten(field: FieldRef): boolean;
}
