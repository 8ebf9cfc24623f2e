import { create } from "zustand";
import type { Explanation } from "../model/explanation.ts";

export type AnswerPanel = "attention" | "why" | "odds" | "safety" | "capacity" | "fixes" | "autoscaler";
export type InputPanel = "knobs" | "steps" | "problems";
/** A phone shows one of these at a time. */
export type Pane = "answers" | "inputs" | "editor";

/** An element, or any rectangle on screen, for the breakdown card to stand beside. */
export interface Anchor {
  getBoundingClientRect(): DOMRect;
}

export interface NodeFocus {
  node: string;
  anchor: Anchor;
}

export interface Highlight {
  /** Indices in the timeline on show. */
  pods: ReadonlySet<number>;
  nodes: ReadonlySet<string>;
}

export interface ViewState {
  /** How many events of the timeline have happened. Move it through `playback.ts`. */
  position: number;
  playing: boolean;
  /** The decision that the totals, the card and the Why panel are about. It may lie before `position`. */
  decision: number | undefined;
  /** Arrives a moment after `decision` changes; until then it is the one before. */
  explanation: Explanation | undefined;
  /** The selected pod's index in the timeline. A pod that was listed on its node has no decision. */
  pod: number | undefined;
  hovered: NodeFocus | undefined;
  pinned: NodeFocus | undefined;
  /** A node label; undefined leaves the choice to the grid. */
  groupBy: string | undefined;
  highlight: Highlight | undefined;
  /** A new object each time that the editor is to show a line. */
  reveal: { line: number; column: number } | undefined;
  answerPanel: AnswerPanel;
  inputPanel: InputPanel;
  pane: Pane;
}

export const useView = create<ViewState>(() => ({
  position: 0,
  playing: false,
  decision: undefined,
  explanation: undefined,
  pod: undefined,
  hovered: undefined,
  pinned: undefined,
  groupBy: undefined,
  highlight: undefined,
  reveal: undefined,
  answerPanel: "why",
  inputPanel: "knobs",
  pane: "answers",
}));

export function hoverNode(hovered: NodeFocus | undefined): void {
  useView.setState({ hovered });
}

/** Pinning the pinned node lets it go. */
export function pinNode(focus: NodeFocus | undefined): void {
  useView.setState(({ pinned }) => ({ pinned: pinned?.node === focus?.node ? undefined : focus }));
}

export function setGroupBy(groupBy: string | undefined): void {
  useView.setState({ groupBy });
}

export function setHighlight(highlight: Highlight | undefined): void {
  useView.setState({ highlight });
}

export function revealLine(line: number, column = 1): void {
  useView.setState({ reveal: { line, column }, pane: "editor" });
}

export function showAnswers(answerPanel: AnswerPanel): void {
  useView.setState({ answerPanel, pane: "answers" });
}

export function showInputs(inputPanel: InputPanel): void {
  useView.setState({ inputPanel, pane: "inputs" });
}
