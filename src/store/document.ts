import { create } from "zustand";
import type { Source } from "../worker/protocol.ts";

/** What to show once a newly opened scenario has run. Without any of it: the end of the run. */
export interface Opening {
  position?: number | undefined;
  decision?: number | undefined;
  groupBy?: string | undefined;
  /** Play from the start, and come to rest at `position`. */
  play?: boolean;
}

/** The text, with any imported cluster under it, is the only state. Write to it through `edit.ts`. */
export interface DocumentState {
  text: string;
  dump: string | undefined;
  /** The pinned side of a comparison. */
  baseline: Source | undefined;
  /** A new object for each scenario opened; undefined until the first. */
  opening: Opening | undefined;
  /** True during a drag, whose edits make one undo. */
  inGesture: boolean;
}

export const useDocument = create<DocumentState>(() => ({
  text: "",
  dump: undefined,
  baseline: undefined,
  opening: undefined,
  inGesture: false,
}));

export function setDump(dump: string | undefined): void {
  useDocument.setState({ dump });
}

export function setBaseline(baseline: Source | undefined): void {
  useDocument.setState({ baseline });
}
