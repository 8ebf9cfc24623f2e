// An author sees the whole text and any stage. A learner does not.
import { create } from "zustand";
import { useDocument } from "../../store/document.ts";

/** Whoever writes a lesson into a text that was opened without one is its author. */
function lacksLesson(text: string): boolean {
  return !/\blesson["']?\s*:/.test(text);
}

export const useAuthoring = create<boolean>(() => lacksLesson(useDocument.getState().text));

useDocument.subscribe(({ opening, text }, before) => {
  if (opening !== before.opening) useAuthoring.setState(lacksLesson(text));
});
