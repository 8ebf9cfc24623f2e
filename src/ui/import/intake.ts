// Pastes and drops are taken from the page's first moment, before the code that shows anything of them is here.
import { create } from "zustand";
import { isBundle, isDump, LONGEST_EDITABLE } from "../../manifest/dumps/sniff.ts";
import { whenReachable } from "../../store/reachable.ts";
import { toast } from "../../store/toasts.ts";
import { TEXT_FIELDS } from "../shortcuts.ts";

/** A key of YAML or JSON, so that a stray link or word opens nothing. */
const KEY = /\w:\s|":/;

/** Whether files are being dragged over the page. */
export const useDragging = create<boolean>(() => false);

/** The editor keeps what can be edited, and other fields keep everything. */
function isForImport(text: string): boolean {
  const field = document.activeElement?.closest(TEXT_FIELDS);
  if (!field) return KEY.test(text);
  return field.closest(".monaco-editor") !== null && (text.length > LONGEST_EDITABLE || isDump(text) || isBundle(text));
}

function importSoon(files: File[]): void {
  whenReachable()
    .then(() => import("../../store/import.ts"))
    .then(
      ({ importFiles }) => importFiles(files),
      (error: Error) => toast(`Nothing was opened. ${error.message}`, { tone: "error" }),
    );
}

function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (!isForImport(text)) return;
  event.preventDefault();
  event.stopPropagation();
  importSoon([new File([text], "The pasted text")]);
}

function onDrag(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  event.stopPropagation();
  // A leave has somewhere to go unless the drag left the window.
  useDragging.setState(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
  if (event.type === "drop") importSoon([...event.dataTransfer.files]);
}

/** In the capture phase, and so before the editor. */
export function listenForImports(): void {
  addEventListener("paste", onPaste, { capture: true });
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, { capture: true });
}
