// The editor's undo knows only the text. What changed with the text is kept here, to go back and forth with it.
import type { DocumentState } from "./document.ts";

export type Content = Pick<DocumentState, "text" | "dump" | "baseline">;

interface LinkedChange {
  before: Content;
  after: Content;
}

let done: LinkedChange[] = [];
let undone: LinkedChange[] = [];

export function linkChange(before: Content, after: Content): void {
  done.push({ before, after });
  undone = [];
}

export function forgetLinkedChanges(): void {
  done = [];
  undone = [];
}

/** All that an undo or a redo from one text to another brings back, if that is more than the text. */
export function contentAfter(move: "undo" | "redo", from: string, to: string): Content | undefined {
  const [source, target] = move === "undo" ? [done, undone] : [undone, done];
  const change = source.at(-1);
  if (!change) return undefined;
  const [left, reached] = move === "undo" ? [change.after, change.before] : [change.before, change.after];
  if (left.text !== from || reached.text !== to) return undefined;
  target.push(source.pop()!);
  return reached;
}
