import type { ReactNode } from "react";
import type { Diagnostic, Severity } from "../../model/diagnostic.ts";
import { useRun } from "../../store/run.ts";
import { LineLink } from "../controls/LineLink.tsx";
import { ToneIcon } from "../controls/Notice.tsx";
import { VirtualList } from "../controls/VirtualList.tsx";
import { FixButton } from "./FixButton.tsx";
import "./problems.css";

const ORDER: Severity[] = ["error", "warning", "info"];

function Problem({ severity, message, line, fix }: Diagnostic): ReactNode {
  return (
    <div className="problem">
      <ToneIcon tone={severity} />
      <p>
        {message} <LineLink line={line} of="latest" />
      </p>
      <FixButton fix={fix} />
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
