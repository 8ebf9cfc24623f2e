import { FolderOpen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { divertPastes } from "../../editor/paste.ts";
import { isBundle, isDump, LONGEST_EDITABLE } from "../../manifest/dumps/sniff.ts";
import { importFiles } from "../../store/import.ts";
import { Button } from "../controls/Button.tsx";
import { DropTarget } from "./DropTarget.tsx";
import { OpenDialog } from "./OpenDialog.tsx";
import { usePagePaste } from "./use-page-paste.ts";
import "./import.css";

function asFile(text: string): File {
  return new File([text], "The pasted text");
}

function importPaste(text: string): boolean {
  const isImport = text.length > LONGEST_EDITABLE || isDump(text) || isBundle(text);
  if (isImport) void importFiles([asFile(text)]);
  return isImport;
}

/** The three ways in: the dialog, a drop and a paste. */
export function OpenButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useEffect(() => divertPastes(importPaste), []);
  usePagePaste((text) => take([asFile(text)]));

  function take(files: readonly File[]): void {
    setOpen(false);
    void importFiles(files);
  }

  return (
    <>
      <Button variant="quiet" icon={FolderOpen} aria-label="Open…" onClick={() => setOpen(true)}>
        <span className="wide-only">Open…</span>
      </Button>
      {isOpen && <OpenDialog onFiles={take} onClose={() => setOpen(false)} />}
      <DropTarget onFiles={take} />
    </>
  );
}
