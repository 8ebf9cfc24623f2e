import { toast } from "../../store/toasts.ts";

/**
 * `what` begins a sentence: "Link". Safari allows a write only during the click, so call this before any `await`, and
 * give a text that is still being made as a promise. If that rejects, nothing is copied and nothing is said.
 */
export async function copy(what: string, text: string | Promise<string>): Promise<boolean> {
  const blob = Promise.resolve(text).then((made) => new Blob([made], { type: "text/plain" }));
  const isMade = blob.then(Boolean, () => false);
  try {
    // Firefox has these items from 127, and before that allows a write for a while after the click.
    if (typeof ClipboardItem === "undefined") await navigator.clipboard.writeText(await text);
    else await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    toast(`${what} copied.`);
    return true;
  } catch {
    if (await isMade) toast("The browser would not let this page use the clipboard.", { tone: "error" });
    return false;
  }
}
