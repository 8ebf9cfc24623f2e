import type { TextEdit } from "../model/diagnostic.ts";
import { attachBuffer, buffer, textChanged } from "../store/buffer.ts";
import { useDocument } from "../store/document.ts";
import { languageOf, type Model, monaco } from "./monaco.ts";

export function rangeOf(model: Model, { start, end }: Omit<TextEdit, "insert">): monaco.Range {
  return monaco.Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));
}

function editorOf(model: Model): monaco.editor.ICodeEditor | undefined {
  return monaco.editor.getEditors().find((editor) => editor.getModel() === model);
}

function holdText(): Model {
  const { text } = useDocument.getState();
  const model = monaco.editor.createModel(text, languageOf(text));
  model.onDidChangeContent(({ isUndoing, isRedoing }) => {
    const changed = model.getValue();
    monaco.editor.setModelLanguage(model, languageOf(changed));
    if (isUndoing || isRedoing) textChanged(changed, isUndoing ? "undo" : "redo");
    else textChanged(changed);
  });
  // Monaco drops a byte order mark and evens out line breaks, after which earlier edits' offsets would miss.
  if (model.getValue() !== text) buffer().reset(text);
  attachBuffer({
    apply(edits) {
      const operations = edits.map((edit) => ({ range: rangeOf(model, edit), text: edit.insert }));
      model.pushEditOperations(editorOf(model)?.getSelections() ?? null, operations, () => null);
    },
    stop: () => model.pushStackElement(),
    undo: () => void model.undo(),
    redo: () => void model.redo(),
    reset(fresh) {
      model.setValue(fresh.replace(/^\uFEFF/, ""));
      editorOf(model)?.setScrollPosition({ scrollTop: 0, scrollLeft: 0 });
    },
  });
  return model;
}

let held: Model | undefined;

/** The holder of the text and its undo history. It outlives the editors, which come and go with the layout. */
export function scenarioModel(): Model {
  held ??= holdText();
  return held;
}
