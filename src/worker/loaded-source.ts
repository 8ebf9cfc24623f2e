import type { Loaded } from "../analysis/run/loaded.ts";
import type { Simulation } from "../cluster/results/simulation.ts";
import type { Source } from "./protocol.ts";

/** The first parameter of a query that copes with broken text. */
export interface LoadedSource extends Loaded {
  source: Source;
  /** Present when asked `withBaseline`. */
  baseline?: LoadedSource;
}

/** The first parameter of a query about the run on show, which is never a broken one. */
export interface ShownRun extends LoadedSource {
  simulation: Simulation;
  baseline?: ShownRun;
}
