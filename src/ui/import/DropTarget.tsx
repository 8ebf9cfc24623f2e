import type { ReactNode } from "react";
import { createPortal } from "react-dom";
import { useDragging } from "./intake.ts";

/** Covers the page while files are dragged over it. */
export function DropTarget(): ReactNode {
  if (!useDragging()) return null;
  return createPortal(
    <div className="import-drop">
      <p className="floating">Drop to open. Nothing leaves your browser.</p>
    </div>,
    document.body,
  );
}
