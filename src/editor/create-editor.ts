import { useDocument } from "../store/document.ts";
import { holdText } from "./buffer.ts";
import { offerCompletions } from "./completion/provider.ts";
import { showMarkers } from "./markers.ts";
import { type Editor, languageOf, monaco } from "./monaco.ts";
import { sharedOptions } from "./options.ts";
import { offerPaste } from "./paste.ts";
import { readRulesBack } from "./read-back.ts";
import { followReveals } from "./reveal.ts";

/** Tab indents, so Escape first lets it move the focus on. */
function letTabLeaveAfterEscape(editor: Editor): void {
  editor.onKeyDown(({ keyCode }) => {
    if (keyCode === monaco.KeyCode.Tab || keyCode === monaco.KeyCode.Shift) return;
    editor.updateOptions({ tabFocusMode: keyCode === monaco.KeyCode.Escape });
  });
}

/** Puts the scenario's editor in the container, tied to the stores. Returns the way to take it out. */
export function createEditor(container: HTMLElement): () => void {
  const { text } = useDocument.getState();
  const model = monaco.editor.createModel(text, languageOf(text));
  const editor = monaco.editor.create(container, {
    ...sharedOptions(container),
    model,
    ariaLabel: "Scenario text. Press Escape and then Tab to leave.",
    placeholder: "Paste manifests, or only an affinity block.",
    quickSuggestions: { other: true, strings: true },
    wordBasedSuggestions: "off",
    suggest: { showWords: false },
    tabSize: 2,
  });
  letTabLeaveAfterEscape(editor);
  container.addEventListener("paste", offerPaste, true);
  const stops = [
    holdText(editor, model),
    showMarkers(model),
    offerCompletions(),
    readRulesBack(editor, model),
    followReveals(editor),
  ];
  return () => {
    for (const stop of stops) stop();
    container.removeEventListener("paste", offerPaste, true);
    editor.dispose();
    model.dispose();
  };
}
