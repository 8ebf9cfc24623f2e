// Which panels have room.
import { create } from "zustand";
import { useDocument } from "./document.ts";
import { useView } from "./view.ts";

export type PanelName = "editor" | "grid" | "inputs" | "answers";

export interface LayoutState {
  /** The panel that fills the window. */
  filling: PanelName | undefined;
  editorFolded: boolean;
  presenting: boolean;
}

export const useLayout = create<LayoutState>(() => ({
  filling: undefined,
  editorFolded: false,
  presenting: new URLSearchParams(location.search).has("present"),
}));

export function fillWindow(filling: PanelName | undefined): void {
  useLayout.setState({ filling });
}

export function foldEditor(editorFolded: boolean): void {
  useLayout.setState({ editorFolded, filling: undefined });
}

/** The address says so too, so that a reload in front of a class changes nothing. */
export function present(presenting: boolean): void {
  const address = new URL(location.href);
  address.searchParams.delete("present");
  if (presenting) address.search += `${address.search && "&"}present`;
  history.replaceState(history.state, "", address);
  useLayout.setState({ presenting, filling: undefined });
}

/** What an import writes by itself. */
const RELEASE_ONLY = /^apiVersion: \S+\nkind: Scenario\nspec:\n {2}scheduler: \S+\n---$/m;

export function isBlank(text: string): boolean {
  return !/^\s*[^#\s]/m.test(text.replace(RELEASE_ONLY, ""));
}

/** Whatever the page points at must be in view. */
function uncover(panel: PanelName): void {
  if (useLayout.getState().filling !== panel) fillWindow(undefined);
}

useDocument.subscribe(({ opening, text, dump, inGesture }, before) => {
  if (opening !== before.opening) foldEditor(dump !== undefined && isBlank(text));
  else if (before.dump && !dump) foldEditor(false);
  // A pasted workload is to be seen. A knob's copy and a menu's step show where they were made.
  else if (text !== before.text && !inGesture && isBlank(before.text) && /^kind: (?!Scenario)/m.test(text))
    useLayout.setState({ editorFolded: false });
});
useView.subscribe((now, before) => {
  if (now.reveal !== before.reveal) {
    useLayout.setState({ editorFolded: false });
    uncover("editor");
  }
  if (now.answerPanel !== before.answerPanel) uncover("answers");
  if (now.inputPanel !== before.inputPanel) uncover("inputs");
  if (now.playing && !before.playing) uncover("grid");
});
