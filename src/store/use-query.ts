import { useEffect, useMemo, useState } from "react";
import type { Progress } from "../model/task.ts";
import type { ArgsOf, QueryName, ResultOf } from "../worker/registry.ts";
import { type AskTarget, ask, sourceOf } from "./ask.ts";
import { onReconnect } from "./reachable.ts";
import { useRun } from "./run.ts";

export interface QueryState<Result> {
  /** While `pending`, the answer to the question before. */
  data: Result | undefined;
  /** While `pending`, what is known of this question's answer, if the query tells. */
  soFar?: Result | undefined;
  pending: boolean;
  progress: Progress | undefined;
  error: string | undefined;
}

interface Answer<Result> {
  question?: object;
  data?: Result;
  error?: string;
}

/**
 * Asks again whenever the run or the arguments, which must be JSON, change. Unmounting cancels the question, and so do
 * undefined arguments.
 */
export function useQuery<Name extends QueryName>(
  query: Name,
  args: ArgsOf<Name> | undefined,
  { on, withBaseline, background }: AskTarget = {},
): QueryState<ResultOf<Name>> {
  const source = useRun((run) => sourceOf(run, on));
  const baseline = useRun((run) => (withBaseline ? run.baseline : undefined));
  const json: string | undefined = JSON.stringify(args);
  const [retries, setRetries] = useState(0);
  const question = useMemo(
    () =>
      source && json && (baseline || !withBaseline)
        ? { query, json, source, baseline, background, retries }
        : undefined,
    [query, json, source, baseline, withBaseline, background, retries],
  );
  const [answer, setAnswer] = useState<Answer<ResultOf<Name>>>({});
  const [report, setReport] = useState<{ question: object; progress: Progress }>();

  useEffect(() => {
    if (!question) return;
    const controller = new AbortController();
    ask(question.query, JSON.parse(question.json), {
      on: question.source,
      withBaseline: question.baseline !== undefined,
      background: question.background,
      signal: controller.signal,
      onProgress: (progress) =>
        setReport((last) => ({
          question,
          progress: { ...(last?.question === question && last.progress), ...progress },
        })),
    }).then(
      (data) => setAnswer({ question, data }),
      (error: Error) => controller.signal.aborted || setAnswer({ question, error: error.message }),
    );
    return () => controller.abort();
  }, [question]);

  const hasFailed = answer.error !== undefined;
  useEffect(() => {
    return hasFailed ? onReconnect(() => setRetries((count) => count + 1)) : undefined;
  }, [hasFailed]);

  const pending = question !== undefined && answer.question !== question;
  const progress = pending && report?.question === question ? report.progress : undefined;
  return {
    data: question && answer.data,
    pending,
    progress,
    soFar: progress?.soFar as ResultOf<Name> | undefined,
    error: question && !pending ? answer.error : undefined,
  };
}
