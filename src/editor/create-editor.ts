import { noteNewText } from "../store/playback.ts";
import { scenarioModel } from "./buffer.ts";
import { offerCompletions } from "./completion/provider.ts";
import { hideAnswer } from "./hidden-answer.ts";
import { showMarkers } from "./markers.ts";
import { type Editor, type Model, monaco } from "./monaco.ts";
import { sharedOptions } from "./options.ts";
import { readRulesBack } from "./read-back.ts";
import { followReveals } from "./reveal.ts";

/** Tab indents, so Escape first lets it move the focus on. */
function letTabLeaveAfterEscape(editor: Editor): void {
  editor.onKeyDown(({ keyCode }) => {
    if (keyCode === monaco.KeyCode.Tab || keyCode === monaco.KeyCode.Shift) return;
    editor.updateOptions({ tabFocusMode: keyCode === monaco.KeyCode.Escape });
  });
}

function isAllOf(model: Model, range: monaco.Range): boolean {
  return model.getValueInRange(range).trim() === model.getValue().trim();
}

/** Puts the scenario's editor in the container, tied to the stores. Returns the way to take it out. */
export function createEditor(container: HTMLElement): () => void {
  const model = scenarioModel();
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
  editor.onDidPaste(({ range }) => isAllOf(model, range) && noteNewText());
  const stops = [
    showMarkers(model),
    offerCompletions(),
    readRulesBack(editor, model),
    followReveals(editor),
    hideAnswer(editor, model),
  ];
  return () => {
    for (const stop of stops) stop();
    editor.dispose();
  };
}
