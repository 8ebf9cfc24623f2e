// Keeps a lesson's answer out of sight while it is asked. The text itself stays whole.
import { useOverlay } from "../store/overlay.ts";
import { type Editor, type Model, monaco } from "./monaco.ts";

/** Monaco's folding is built on this, but its typings leave it out. */
type Hiding = Editor & { setHiddenAreas(ranges: monaco.IRange[], source: unknown): void };

export function hideAnswer(editor: Editor, model: Model): () => void {
  const note = editor.createDecorationsCollection();
  function update(): void {
    const spans = (useOverlay.getState().hiddenLines ?? []).filter(({ line }) => line <= model.getLineCount());
    (editor as Hiding).setHiddenAreas(
      spans.map(({ line, endLine }) => new monaco.Range(line, 1, endLine, 1)),
      hideAnswer,
    );
    const after = { content: "the rest is hidden until you predict", inlineClassName: "term-count" };
    note.set(
      spans.slice(0, 1).map(({ line }) => ({
        range: new monaco.Range(line - 1, 1, line - 1, model.getLineMaxColumn(line - 1)),
        options: { after },
      })),
    );
  }
  update();
  return useOverlay.subscribe((now, before) => now.hiddenLines !== before.hiddenLines && update());
}
