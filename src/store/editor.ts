import { create } from "zustand";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { TermNote } from "../worker/queries/editor.ts";
import { useDocument } from "./document.ts";
import { useRun } from "./run.ts";

/** Where the editor's cursor is, and the term that it is in while the editor has the focus. */
export const useCursor = create<{ line: number | undefined; term: TermNote | undefined }>(() => ({
  line: undefined,
  term: undefined,
}));

/** The diagnostics of the text as it stands; undefined from an edit until the worker has read it. */
export function currentDiagnostics(): Diagnostic[] | undefined {
  const { latest, diagnostics } = useRun.getState();
  return latest?.text === useDocument.getState().text ? diagnostics : undefined;
}
