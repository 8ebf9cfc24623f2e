import type { TextEdit } from "../model/diagnostic.ts";
import { attachBuffer, buffer, textChanged } from "../store/buffer.ts";
import { useDocument } from "../store/document.ts";
import { type Editor, languageOf, type Model, monaco } from "./monaco.ts";

export function rangeOf(model: Model, { start, end }: Omit<TextEdit, "insert">): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

/** Makes the editor the holder of the text and its undo history. */
export function holdText(editor: Editor, model: Model): () => void {
  const listener = model.onDidChangeContent(() => {
    const text = model.getValue();
    monaco.editor.setModelLanguage(model, languageOf(text));
    textChanged(text);
  });
  // Monaco drops a byte order mark and evens out line breaks, after which earlier edits' offsets would miss.
  const { text } = useDocument.getState();
  if (model.getValue() !== text) buffer().reset(text);
  const detach = attachBuffer({
    apply(edits) {
      editor.executeEdits(
        "store",
        edits.map((edit) => ({ range: rangeOf(model, edit), text: edit.insert })),
      );
    },
    stop: () => void editor.pushUndoStop(),
    undo: () => void model.undo(),
    redo: () => void model.redo(),
    reset(fresh) {
      model.setValue(fresh.replace(/^\uFEFF/, ""));
      editor.setScrollPosition({ scrollTop: 0, scrollLeft: 0 });
    },
  });
  return () => {
    listener.dispose();
    detach();
  };
}
