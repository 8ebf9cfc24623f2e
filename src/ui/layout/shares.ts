// How the desk is divided. The panes follow these from the first frame, and the dividers, fetched later, move them.
import { create } from "zustand";

/** In percent: the top row of the window's height, and each other pane of its row's width. */
export const FIRST_SHARES = { top: 65, bottom: 35, editor: 37, grid: 63, inputs: 37, answers: 63 };

export type PaneName = keyof typeof FIRST_SHARES;

export const useShares = create(() => FIRST_SHARES);

/** Of the folded editor, in pixels. */
export const RAIL_WIDTH = 32;
