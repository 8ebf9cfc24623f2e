import type { FieldRef } from "./field.ts";

export type Severity = "error" | "warning" | "info";

/** Replaces the characters from `start` up to `end`. */
export interface TextEdit {
  start: number;
  end: number;
  insert: string;
}

/** What the engine has to say about a field, before its line is known. */
export interface FieldDiagnostic {
  severity: Severity;
  code: string;
  message: string;
  field?: FieldRef;
}

/** Lines and columns count from 1. */
export interface Diagnostic {
  severity: Severity;
  code: string;
  message: string;
  line: number;
  column: number;
  endLine?: number;
  endColumn?: number;
  /** A one-click mend, against the text that was read. */
  fix?: { title: string; edits: TextEdit[] };
}

export function isError({ severity }: { severity: Severity }): boolean {
  return severity === "error";
}
