import type { ReactNode } from "react";
import type { Diagnostic, Severity } from "../../model/diagnostic.ts";
import { useDocument } from "../../store/document.ts";
import { applyTextEdits } from "../../store/edit.ts";
import { useRun } from "../../store/run.ts";
import { Button } from "../controls/Button.tsx";
import { LineLink } from "../controls/LineLink.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { VirtualList } from "../controls/VirtualList.tsx";
import "./problems.css";

const ORDER: Severity[] = ["error", "warning", "info"];

function Problem({ severity, message, line, fix }: Diagnostic): ReactNode {
  const read = useRun((run) => run.latest?.text);
  const current = useDocument(({ text }) => text === read);
  return (
    <div className="problem">
      <ToneIcon tone={severity} />
      <p>
        {message} <LineLink line={line} />
      </p>
      {fix && (
        <Button
          small
          disabled={!current}
          title={fix.title}
          aria-label={`Fix: ${fix.title}`}
          onClick={() => applyTextEdits(fix.edits)}
        >
          Fix
        </Button>
      )}
    </div>
  );
}

export function ProblemsPanel(): ReactNode {
  const diagnostics = useRun((run) => run.diagnostics);
  if (diagnostics.length === 0) return <p className="empty">No problems, and nothing was assumed.</p>;
  const worstFirst = ORDER.flatMap((wanted) => diagnostics.filter(({ severity }) => severity === wanted));
  return (
    <VirtualList label="Problem list" items={worstFirst} rowHeight={52}>
      {(diagnostic) => <Problem {...diagnostic} />}
    </VirtualList>
  );
}
