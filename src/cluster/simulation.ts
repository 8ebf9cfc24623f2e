import type { Finding } from "../model/diagnostic.ts";
import type { Explanation, NodeBreakdown } from "../model/explanation.ts";
import type { Outcome } from "../model/outcome.ts";
import type { ScenarioSpec } from "../model/scenario.ts";
import type { Chapter, Timeline } from "../model/timeline.ts";
import type { Autoscaler } from "./autoscaler/autoscaler.ts";
import type { Census } from "./census.ts";

export interface SimulationOptions {
  /** Overrides the scenario's. */
  seed?: number;
  /** `ties[i]` wins decision i if, and only if, it has the top score. */
  ties?: readonly (string | null)[];
  /** Overrides the scenario's. */
  arrival?: ScenarioSpec["arrival"];
}

/** A finished run. Explanations are recomputed by winding the cluster back, so they cost nothing until asked for. */
export interface Simulation {
  outcome: Outcome;
  /** With an error among these the run is not to be shown. */
  findings: Finding[];
  chapters: Chapter[];
  /** Absent when no pool has a maximum. */
  autoscaler?: Pick<Autoscaler, "reports" | "context" | "explain">;
  /** Built on first use. */
  timeline(): Timeline;
  /** Also of `decisionAnew(pod)`. */
  explain(decision: number): Explanation;
  breakdown(decision: number, node: string): NodeBreakdown;
  /** The cluster after `position` events of the timeline, or at the end. */
  census(position?: number): Census;
}
