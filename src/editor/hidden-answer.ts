// Keeps a lesson's answer out of sight while it is asked. The text itself stays whole.
import type { LineSpan } from "../lessons/answer-lines.ts";
import { useOverlay } from "../store/overlay.ts";
import { toast } from "../store/toasts.ts";
import { type Editor, type Model, monaco } from "./monaco.ts";

/** Monaco's folding is built on this, but its typings leave it out. */
type Hiding = Editor & { setHiddenAreas(ranges: monaco.IRange[], source: unknown): void };

const NOTE = "the rest is hidden until you predict";

export function hideAnswer(editor: Editor, model: Model): () => void {
  const note = editor.createDecorationsCollection();
  const covers = editor.createDecorationsCollection();
  const rangeOf = ({ line, endLine, columns: [start, end] = [1, Number.MAX_SAFE_INTEGER] }: LineSpan): monaco.Range =>
    model.validateRange(new monaco.Range(line, start, endLine, end));

  function update(): void {
    const spans = (useOverlay.getState().hiddenLines ?? []).filter(({ line }) => line <= model.getLineCount());
    const folded = spans.filter(({ columns }) => !columns);
    (editor as Hiding).setHiddenAreas(folded.map(rangeOf), hideAnswer);
    covers.set(spans.map((span) => ({ range: rangeOf(span), options: { inlineClassName: "covered-answer" } })));
    note.set(
      folded.slice(0, 1).map(({ line }) => ({
        range: rangeOf({ line: line - 1, endLine: line - 1 }),
        options: { after: { content: NOTE, inlineClassName: "term-count" } },
      })),
    );
  }

  /** A copy without the answer would be a broken lesson, so none is made. */
  function refuseCopy(event: ClipboardEvent): void {
    // With nothing selected, Monaco copies the cursor's line.
    const copied = (editor.getSelections() ?? []).map((selection) =>
      selection.isEmpty() ? rangeOf({ line: selection.startLineNumber, endLine: selection.endLineNumber }) : selection,
    );
    const isTelling = covers
      .getRanges()
      .some((cover) => copied.some((one) => monaco.Range.areIntersecting(cover, one)));
    if (!isTelling || !editor.hasTextFocus()) return;
    event.preventDefault();
    event.stopPropagation();
    toast("Nothing was copied, because that holds the lesson's answer. Predict first, or select less.");
  }

  update();
  const listening = new AbortController();
  for (const type of ["copy", "cut"] as const)
    document.addEventListener(type, refuseCopy, { capture: true, signal: listening.signal });
  const unsubscribe = useOverlay.subscribe((now, before) => now.hiddenLines !== before.hiddenLines && update());
  return () => {
    listening.abort();
    unsubscribe();
  };
}
