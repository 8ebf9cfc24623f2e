import { toast } from "../../store/toasts.ts";

/** `what` begins a sentence: "Link". */
export async function copy(what: string, text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    toast(`${what} copied.`);
    return true;
  } catch {
    toast("The browser would not let this page use the clipboard.", { tone: "error" });
    return false;
  }
}
