import type { ReactNode } from "react";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { useDocument } from "../../store/document.ts";
import { applyTextEdits } from "../../store/edit.ts";
import { useRun } from "../../store/run.ts";
import { Button } from "../controls/Button.tsx";
import "./problems.css";

/** Off while the text is newer than the one that the fix was made for. */
export function FixButton({ fix }: Pick<Diagnostic, "fix">): ReactNode {
  const read = useRun((run) => run.latest?.text);
  const current = useDocument(({ text }) => text === read);
  if (!fix || read === undefined) return null;
  return (
    <Button
      small
      once
      className="problem-fix"
      disabled={!current}
      aria-label={`Fix: ${fix.title}`}
      onClick={() => applyTextEdits(read, fix.edits)}
    >
      {fix.title}
    </Button>
  );
}
