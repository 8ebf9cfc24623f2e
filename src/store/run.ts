import { create } from "zustand";
import type { Headline } from "../analysis/why/headline.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import type { AutoscalerLoop, Observation } from "../model/outcome.ts";
import type { Progress } from "../model/task.ts";
import type { Timeline } from "../model/timeline.ts";
import type { Source } from "../worker/protocol.ts";

/** What the worker made of the document. Only `runner.ts` writes here. */
export interface RunState {
  /** The last source that ran without an error. The next five fields are its. */
  shown: Source | undefined;
  timeline: Timeline | undefined;
  headline: Headline | undefined;
  autoscaler: AutoscalerLoop[];
  karpenter: boolean;
  observations: Observation[];
  /** The last source that was read, broken or not. The diagnostics are its. */
  latest: Source | undefined;
  diagnostics: Diagnostic[];
  /** The text is broken, or its run was cancelled, so the run on show is of an earlier one. */
  stale: boolean;
  running: boolean;
  /** Set when the text's run is slow to come, or was given up: what is on show is then of an earlier text. */
  overdue: "running" | "cancelled" | undefined;
  /** Only while a run takes long enough to report. */
  progress: Progress | undefined;
  baseline: { source: Source; timeline: Timeline } | undefined;
}

export const useRun = create<RunState>(() => ({
  shown: undefined,
  timeline: undefined,
  headline: undefined,
  autoscaler: [],
  karpenter: false,
  observations: [],
  latest: undefined,
  diagnostics: [],
  stale: false,
  running: true,
  overdue: undefined,
  progress: undefined,
  baseline: undefined,
}));
