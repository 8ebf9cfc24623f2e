// What other features lay over the grid.
import { create } from "zustand";
import type { LineSpan } from "../lessons/answer-lines.ts";
import type { Anchor } from "./view.ts";

/** A node that a pool could add. */
export interface Ghost {
  /** Unique among the ghosts. */
  id: string;
  pool: string;
  zone?: string;
  fits: boolean;
  /** A few words: "one more node fixes it". */
  text: string;
}

export interface OverlayState {
  ghosts: readonly Ghost[];
  /** The ghost under the pointer, in focus or last tapped. */
  hoveredGhost: { id: string; anchor: Anchor } | undefined;
  /** A few words on a node's card, by its name. */
  badges: ReadonlyMap<string, string>;
  /** Keeps totals, the winner and rejections off the grid until a learner has predicted them. */
  scoresHidden: boolean;
  /** Set while a learner may not read the answer, in the editor or in an export. */
  hiddenLines: readonly LineSpan[] | undefined;
}

export const useOverlay = create<OverlayState>(() => ({
  ghosts: [],
  hoveredGhost: undefined,
  badges: new Map(),
  scoresHidden: false,
  hiddenLines: undefined,
}));
