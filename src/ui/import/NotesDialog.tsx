import type { ReactNode } from "react";
import type { ImportNote } from "../../manifest/dumps/import.ts";
import { Dialog } from "../controls/Dialog.tsx";
import { Notice } from "../controls/Notice.tsx";

export function NotesDialog({ notes, onClose }: { notes: readonly ImportNote[]; onClose(): void }): ReactNode {
  return (
    <Dialog title="What the import left out" description="Everything else was imported." onClose={onClose}>
      {notes.map(({ severity, message }) => (
        <Notice key={message} tone={severity}>
          {message}
        </Notice>
      ))}
    </Dialog>
  );
}
