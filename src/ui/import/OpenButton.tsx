import { FolderOpen } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { importFiles, useImport } from "../../store/import.ts";
import { Button } from "../controls/Button.tsx";
import { DropTarget } from "./DropTarget.tsx";
import { OpenDialog } from "./OpenDialog.tsx";
import "./import.css";

export function OpenButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  // A paste or a drop closes the dialog too.
  useEffect(() => useImport.subscribe(({ reading }) => reading !== undefined && setOpen(false)), []);
  return (
    <>
      <Button variant="quiet" icon={FolderOpen} aria-label="Open…" onClick={() => setOpen(true)}>
        <span className="wide-only">Open…</span>
      </Button>
      {isOpen && <OpenDialog onFiles={importFiles} onClose={() => setOpen(false)} />}
      <DropTarget />
    </>
  );
}
