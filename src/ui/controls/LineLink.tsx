import type { ReactNode } from "react";
import type { FieldRef } from "../../model/field.ts";
import { useRun } from "../../store/run.ts";
import { useQuery } from "../../store/use-query.ts";
import { revealLine } from "../../store/view.ts";
import { movedLine } from "./moved-line.ts";

/** The text that a line was counted in: that of the run on show, or the last one read, which may be broken. */
type CountedIn = "shown" | "latest";

/** Where the line is now, though the text has been edited since. */
export function useCurrentLine(line: number | undefined, countedIn: CountedIn = "shown"): number | undefined {
  const before = useRun((run) => (run.stale ? run[countedIn]?.text : undefined));
  const after = useRun((run) => (run.stale ? run.latest?.text : undefined));
  return line === undefined || before === undefined || after === undefined ? line : movedLine(line, before, after);
}

export function LineLink({ line: counted, of }: { line: number | undefined; of?: CountedIn }): ReactNode {
  const line = useCurrentLine(counted, of);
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
