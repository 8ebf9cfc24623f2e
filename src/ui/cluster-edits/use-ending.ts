import { useMemo } from "react";
import { frameAt } from "../../model/frame.ts";
import { useRun } from "../../store/run.ts";
import type { Ending } from "./step-forms.ts";

/** A new step comes after the others, so what it can act on is read from the end of the run, not from the playhead. */
export function useEnding(): Ending | undefined {
  const timeline = useRun((run) => run.timeline);
  return useMemo(() => timeline && { timeline, frame: frameAt(timeline) }, [timeline]);
}
