import type { TextEdit } from "../model/diagnostic.ts";
import { useDocument } from "./document.ts";
import { contentAfter } from "./linked-changes.ts";

/** Holds the text and its undo history, and reports every change with `textChanged`. */
export interface TextBuffer {
  /** Offsets are into the text as it stands. Edits up to the next `stop` are undone together. */
  apply(edits: readonly TextEdit[]): void;
  stop(): void;
  undo(): void;
  redo(): void;
  /** Starts afresh, with no history. */
  reset(text: string): void;
}

export function textChanged(text: string, move?: "undo" | "redo"): void {
  useDocument.setState((move && contentAfter(move, useDocument.getState().text, text)) ?? { text });
}

/** The one edit that turns a text into another, so that the cursor and the scroll position survive. */
export function editBetween(before: string, after: string): TextEdit {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  let tail = 0;
  while (tail < shorter - start && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { start, end: before.length - tail, insert: after.slice(start, after.length - tail) };
}

let undone: string[] = [];
let earlier: string[] = [];
let stopped = true;

function travel(from: string[], to: string[]): void {
  const text = from.pop();
  if (text === undefined) return;
  to.push(useDocument.getState().text);
  stopped = true;
  textChanged(text, from === earlier ? "undo" : "redo");
}

/** Serves until the editor has loaded, and where there is none. */
const plainBuffer: TextBuffer = {
  apply(edits) {
    const { text } = useDocument.getState();
    if (stopped) earlier.push(text);
    stopped = false;
    undone = [];
    const ordered = edits.toSorted((a, b) => a.start - b.start);
    textChanged(
      ordered.reduceRight((all, { start, end, insert }) => all.slice(0, start) + insert + all.slice(end), text),
    );
  },
  stop() {
    stopped = true;
  },
  undo: () => travel(earlier, undone),
  redo: () => travel(undone, earlier),
  reset(text) {
    earlier = [];
    undone = [];
    stopped = true;
    textChanged(text);
  },
};

let current = plainBuffer;

export function buffer(): TextBuffer {
  return current;
}

/** Hands the text to the editor, replaying earlier edits so that they can still be undone. */
export function attachBuffer(editor: TextBuffer): void {
  const [first, ...later] = [...earlier, useDocument.getState().text];
  let text = first!;
  editor.reset(text);
  for (const next of later) {
    editor.apply([editBetween(text, next)]);
    editor.stop();
    text = next;
  }
  current = editor;
}
