import type { ReactNode } from "react";
import { applyEdits } from "../../manifest/patch.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import { useDocument } from "../../store/document.ts";
import { replaceText } from "../../store/edit.ts";
import { currentDiagnostics, useCursor } from "../../store/editor.ts";
import { useRun } from "../../store/run.ts";
import { Button } from "../controls/Button.tsx";
import { ToneIcon } from "../controls/Notice.tsx";

function mend(diagnostic: Diagnostic): void {
  if (!diagnostic.fix || !currentDiagnostics()?.includes(diagnostic)) return;
  void replaceText(applyEdits(useDocument.getState().text, diagnostic.fix.edits));
}

/** Says what is at the cursor: the problem on its line, or else the term that it is in. */
export function CursorBar(): ReactNode {
  const { line, term } = useCursor();
  const problem = useRun(({ diagnostics }) =>
    diagnostics.find((found) => found.line === line && (found.severity !== "info" || !term)),
  );
  if (problem) {
    return (
      <div className="cursor-bar" role="status">
        <ToneIcon tone={problem.severity} />
        <p title={problem.message}>{problem.message}</p>
        {problem.fix && (
          <Button small onClick={() => mend(problem)}>
            {problem.fix.title}
          </Button>
        )}
      </div>
    );
  }
  return (
    <div className="cursor-bar" role="status">
      {term ? (
        <p title={term.sentence}>
          {term.sentence} <span className="muted">({term.summary})</span>
        </p>
      ) : (
        <p className="muted">Put the cursor in a rule to read it in plain words and light what it matches.</p>
      )}
    </div>
  );
}
