import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { createPortal } from "react-dom";

/** Takes files that are dropped anywhere on the page, before the editor can. */
export function DropTarget({ onFiles }: { onFiles(files: File[]): void }): ReactNode {
  const [isOver, setOver] = useState(false);
  const handle = useEffectEvent((event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    // A leave has somewhere to go unless the drag left the window.
    setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  });

  useEffect(() => {
    const listening = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const)
      window.addEventListener(type, (event) => handle(event), { capture: true, signal: listening.signal });
    return () => listening.abort();
  }, []);

  if (!isOver) return null;
  return createPortal(
    <div className="import-drop">
      <p className="floating">Drop to open. Nothing leaves your browser.</p>
    </div>,
    document.body,
  );
}
