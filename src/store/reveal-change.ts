import { editBetween } from "./buffer.ts";
import { useDocument } from "./document.ts";
import { useView } from "./view.ts";

/** Makes an edit that the user did not write, and scrolls the editor to it. A phone stays on its pane. */
export async function revealChange(change: () => Promise<unknown>): Promise<void> {
  const before = useDocument.getState().text;
  await change();
  const { text } = useDocument.getState();
  if (text === before) return;
  const line = text.slice(0, editBetween(before, text).start).split("\n").length;
  useView.setState({ reveal: { line, column: 1 } });
}
