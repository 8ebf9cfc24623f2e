import { editBetween } from "../store/buffer.ts";
import { rangeOf } from "./buffer.ts";
import { languageOf, type Model, monaco } from "./monaco.ts";
import { sharedOptions } from "./options.ts";

export interface DiffView {
  show(before: string, after: string): void;
  dispose(): void;
}

function update(model: Model, text: string): void {
  const edit = editBetween(model.getValue(), text);
  model.applyEdits([{ range: rangeOf(model, edit), text: edit.insert }]);
  monaco.editor.setModelLanguage(model, languageOf(text));
}

/** Monaco blanks a side's label whenever the diff's options or layout change. */
function keepLabel(side: monaco.editor.ICodeEditor, ariaLabel: string): void {
  side.updateOptions({ ariaLabel });
  side.onDidChangeConfiguration(() => side.updateOptions({ ariaLabel }));
}

/** A read-only view of what changed between two texts, with the unchanged stretches folded. */
export function createDiff(container: HTMLElement): DiffView {
  const original = monaco.editor.createModel("");
  const modified = monaco.editor.createModel("");
  const editor = monaco.editor.createDiffEditor(container, {
    ...sharedOptions(container),
    readOnly: true,
    lineDecorationsWidth: 16,
    tabFocusMode: true,
    hideUnchangedRegions: { enabled: true },
    ignoreTrimWhitespace: false,
    renderOverviewRuler: false,
    renderGutterMenu: false,
  });
  keepLabel(editor.getOriginalEditor(), "Text before");
  keepLabel(editor.getModifiedEditor(), "Text after");
  return {
    show(before, after) {
      update(original, before);
      update(modified, after);
      // Monaco folds only what is unchanged when it first sees the models.
      if (!editor.getModel()) editor.setModel({ original, modified });
    },
    dispose() {
      editor.setModel(null);
      editor.dispose();
      original.dispose();
      modified.dispose();
    },
  };
}
