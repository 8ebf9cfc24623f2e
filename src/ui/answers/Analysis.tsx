import { type ReactNode, useState } from "react";
import { useRun } from "../../store/run.ts";
import { type QueryState, useQuery } from "../../store/use-query.ts";
import type { ArgsOf, QueryName, ResultOf } from "../../worker/registry.ts";
import { Button } from "../controls/Button.tsx";
import { Notice } from "../controls/Notice.tsx";
import { ProgressBar } from "../controls/ProgressBar.tsx";
import "./answers.css";

export interface AnalysisState<Result> extends QueryState<Result> {
  cancelled: boolean;
  setCancelled(cancelled: boolean): void;
}

/** A long question for the second worker. Once cancelled, it waits to be asked again. */
export function useAnalysis<Name extends QueryName>(query: Name, args: ArgsOf<Name>): AnalysisState<ResultOf<Name>> {
  const [cancelled, setCancelled] = useState(false);
  return { ...useQuery(query, cancelled ? undefined : args, { background: true }), cancelled, setCancelled };
}

interface AnalysisProps<Result> {
  state: AnalysisState<Result>;
  /** What is going on meanwhile: "Trying edits". */
  doing: string;
  headline(result: Result): ReactNode;
  children(result: Result): ReactNode;
}

/** The answer's one sentence, or the progress towards it, over the answer. The last one stays, faint, until part of the next is known. */
export function Analysis<Result>({ state, doing, headline, children }: AnalysisProps<Result>): ReactNode {
  const { data, soFar, pending, progress, error, cancelled, setCancelled } = state;
  const hasRun = useRun((run) => run.shown !== undefined);
  const stale = useRun((run) => run.stale);
  const overdue = useRun((run) => run.overdue);
  if (!hasRun) return <p className="empty">There is nothing to work on until the text runs.</p>;
  if (overdue) return <p className="empty">The answer comes back once the text has run.</p>;
  if (stale) return <p className="empty">The text has an error. The answer comes back once it runs.</p>;
  if (error) return <Notice tone="error">This could not be worked out: {error}</Notice>;
  const shown = soFar ?? data;
  const isOld = pending && !soFar;
  return (
    <>
      <div className="answer-head">
        <div role="status">
          {pending && <span className="muted">{doing}…</span>}
          {cancelled && <span className="muted">Cancelled.</span>}
          {!pending && data && headline(data)}
        </div>
        {pending && <ProgressBar label={doing} progress={progress} />}
        {(pending || cancelled) && (
          <Button small onClick={() => setCancelled(!cancelled)}>
            {cancelled ? "Start again" : "Cancel"}
          </Button>
        )}
      </div>
      {shown && (
        <div className="answer-body" aria-busy={isOld} onClickCapture={(event) => isOld && event.stopPropagation()}>
          {children(shown)}
        </div>
      )}
    </>
  );
}

export function Notes({ notes }: { notes: readonly string[] }): ReactNode {
  return notes.length > 0 && <p className="answer-notes muted">{notes.join(" ")}</p>;
}
