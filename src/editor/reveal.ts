import { useView } from "../store/view.ts";
import { type Editor, monaco } from "./monaco.ts";

const FLASH_MS = 1600;

/** Scrolls to each line that the page points at, and flashes it. */
export function followReveals(editor: Editor): () => void {
  const flash = editor.createDecorationsCollection();
  let timer: ReturnType<typeof setTimeout> | undefined;
  function show(): void {
    const { reveal } = useView.getState();
    if (!reveal) return;
    const { line, column } = reveal;
    // On a phone the editor has only now been given room.
    editor.layout();
    editor.setPosition({ lineNumber: line, column }, "reveal");
    editor.revealLineInCenterIfOutsideViewport(line, monaco.editor.ScrollType.Immediate);
    flash.set([{ range: new monaco.Range(line, 1, line, 1), options: { isWholeLine: true, className: "line-flash" } }]);
    clearTimeout(timer);
    timer = setTimeout(() => flash.clear(), FLASH_MS);
  }
  show();
  const unsubscribe = useView.subscribe((now, before) => now.reveal !== before.reveal && requestAnimationFrame(show));
  return () => {
    unsubscribe();
    clearTimeout(timer);
  };
}
