// Shows each term's match count in the text, and lights what the term at the cursor matches.
import { ask } from "../store/ask.ts";
import { useDocument } from "../store/document.ts";
import { useCursor } from "../store/editor.ts";
import { useRun } from "../store/run.ts";
import { setHighlight, useView } from "../store/view.ts";
import type { TermNote } from "../worker/queries/editor.ts";
import { type Editor, type Model, monaco } from "./monaco.ts";

/** Counts are fetched for this many lines on each side of the screen. */
const MARGIN = 200;

/** New counts make Monaco draw again, which would hold up the grid's frame. */
const AFTER_THE_GRID_MS = 80;

/** Monaco's hovers are Markdown, and labels are the user's. */
function asPlainMarkdown(text: string): monaco.IMarkdownString {
  return { value: text.replace(/[!-/:-@[-`{-~]/g, "\\$&") };
}

/** A line this short leaves room for a count in a narrow editor. */
const SHORT_LINE = 38;

/** The term's first short line, or else its shortest. */
function lineWithRoom(model: Model, { line, endLine }: TermNote): number {
  const lines = Array.from({ length: endLine - line + 1 }, (_, index) => line + index);
  const lengthOf = (number: number): number =>
    Math.max(SHORT_LINE, model.getLineLength(number) || Number.POSITIVE_INFINITY);
  return lines.reduce((best, next) => (lengthOf(next) < lengthOf(best) ? next : best));
}

function decorationOf(model: Model, note: TermNote): monaco.editor.IModelDeltaDecoration {
  const { sentence, summary } = note;
  const line = lineWithRoom(model, note);
  return {
    range: new monaco.Range(line, model.getLineFirstNonWhitespaceColumn(line), line, model.getLineMaxColumn(line)),
    options: {
      hoverMessage: asPlainMarkdown(`${sentence} (${summary})`),
      after: {
        content: summary,
        inlineClassName: "term-count",
        inlineClassNameAffectsLetterSpacing: true,
        cursorStops: monaco.editor.InjectedTextCursorStops.Left,
      },
    },
  };
}

/** Asks about the run on show. An answer is dropped if a newer question or an edit has overtaken it. */
function newestOnly<Answer>(
  question: (signal: AbortSignal) => Promise<Answer>,
  use: (answer: Answer) => void,
): () => void {
  let controller: AbortController | undefined;
  return () => {
    controller?.abort();
    const { text } = useDocument.getState();
    if (useRun.getState().shown?.text !== text) return;
    controller = new AbortController();
    const { signal } = controller;
    question(signal).then(
      (answer) => !signal.aborted && useDocument.getState().text === text && use(answer),
      (error: unknown) => signal.aborted || reportError(error),
    );
  };
}

/** The end of the step on show, so that the pods lit are those on the grid. Undefined in the last step. */
function stepEnd(): number | undefined {
  const { position } = useView.getState();
  return useRun
    .getState()
    .timeline?.playedSteps.slice(0, -1)
    .find(({ end }) => position <= end)?.end;
}

export function readRulesBack(editor: Editor, model: Model): () => void {
  const counts = editor.createDecorationsCollection();
  let page = 0;
  let position = stepEnd();
  let isPointing = false;

  const count = newestOnly(
    (signal) => ask("editor.terms", { first: (page - 1) * MARGIN, last: (page + 2) * MARGIN, position }, { signal }),
    (notes) => counts.set(notes.map((note) => decorationOf(model, note))),
  );
  const light = newestOnly(
    async (signal) => (isPointing ? ask("editor.termAt", { ...cursorOf(editor), position }, { signal }) : undefined),
    (term) => {
      if (!term && !useCursor.getState().term) return;
      useCursor.setState({ term });
      setHighlight(term && { pods: new Set(term.pods), nodes: new Set(term.nodes) });
    },
  );
  function point(pointing: boolean): void {
    isPointing = pointing;
    useCursor.setState({ line: cursorOf(editor).line });
    light();
  }
  function refresh(): void {
    position = stepEnd();
    count();
    light();
  }

  let pause: ReturnType<typeof setTimeout> | undefined;
  function refreshSoon(): void {
    clearTimeout(pause);
    pause = setTimeout(refresh, AFTER_THE_GRID_MS);
  }

  const listeners = [
    editor.onDidChangeCursorPosition(() => point(editor.hasTextFocus())),
    editor.onDidFocusEditorText(() => point(true)),
    editor.onDidBlurEditorText(() => point(false)),
    editor.onDidScrollChange(() => {
      const now = Math.floor((editor.getVisibleRanges()[0]?.startLineNumber ?? 0) / MARGIN);
      if (now === page) return;
      page = now;
      count();
    }),
  ];
  const unsubscribes = [
    useRun.subscribe((now, before) => now.shown !== before.shown && refreshSoon()),
    useRun.subscribe((now, before) => {
      if (!now.stale || before.stale) return;
      counts.clear();
      useCursor.setState({ term: undefined });
      setHighlight(undefined);
    }),
    useView.subscribe((now, before) => now.position !== before.position && stepEnd() !== position && refresh()),
  ];
  refresh();
  return () => {
    clearTimeout(pause);
    for (const listener of listeners) listener.dispose();
    for (const unsubscribe of unsubscribes) unsubscribe();
  };
}

function cursorOf(editor: Editor): { line: number; column: number } {
  const { lineNumber = 1, column = 1 } = editor.getPosition() ?? {};
  return { line: lineNumber, column };
}
