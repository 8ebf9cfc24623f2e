import type { ReactNode } from "react";
import type { FieldRef } from "../../model/field.ts";
import { useQuery } from "../../store/use-query.ts";
import { revealLine } from "../../store/view.ts";

export function LineLink({ line }: { line: number | undefined }): ReactNode {
  if (line === undefined) return null;
  return (
    <button type="button" className="link" onClick={() => revealLine(line)}>
      line {line}
    </button>
  );
}

/** Nothing, for a field that is imported or assumed. */
export function FieldLink({ field }: { field: FieldRef | undefined }): ReactNode {
  return <LineLink line={useQuery("run.lineOf", field).data} />;
}
