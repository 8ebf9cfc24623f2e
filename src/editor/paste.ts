// Free of Monaco, so that importing it loads nothing.

type PasteHandler = (text: string) => boolean;

let handler: PasteHandler | undefined;

/** The handler sees each paste first, and returns true to keep it out of the editor. */
export function divertPastes(divert: PasteHandler): void {
  handler = divert;
}

/** For the capture phase of an element around the editor. */
export function offerPaste(event: ClipboardEvent): void {
  if (!handler?.(event.clipboardData?.getData("text/plain") ?? "")) return;
  event.preventDefault();
  event.stopPropagation();
}
