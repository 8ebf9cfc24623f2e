import { useEffect, useEffectEvent } from "react";
import { TEXT_FIELDS } from "../shortcuts.ts";

/** A key of YAML or JSON, so that a stray link or word opens nothing. */
const KEY = /\w:\s|":/;

/** Takes manifests that are pasted where no field would take them. */
export function usePagePaste(onText: (text: string) => void): void {
  const handle = useEffectEvent((event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (document.activeElement?.closest(TEXT_FIELDS) || !KEY.test(text)) return;
    event.preventDefault();
    event.stopPropagation();
    onText(text);
  });

  useEffect(() => {
    const listening = new AbortController();
    addEventListener("paste", (event) => handle(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);
}
