import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { Explanation, NodeBreakdown } from "../../model/explanation.ts";
import type { Outcome } from "../../model/outcome.ts";
import type { PlayedStep, Timeline } from "../../model/timeline.ts";
import type { Autoscaler } from "../autoscaler/autoscaler.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { NodeScaler } from "../control-plane/node-scaler.ts";
import type { Karpenter } from "../karpenter/karpenter.ts";
import type { BlockingBudget } from "./blocking-budgets.ts";
import type { ClusterState } from "./cluster-state.ts";

/** A finished run. Explanations are recomputed by winding the cluster back, so they cost nothing until asked for. */
export interface Simulation {
  outcome: Outcome;
  /** With an error among these the run is not to be shown. */
  findings: FieldDiagnostic[];
  playedSteps: PlayedStep[];
  /** Absent when no pool has a maximum. */
  autoscaler?: Pick<Autoscaler, "reports" | "context" | "explain">;
  /** Absent when the scenario has none of Karpenter's pools or nodes. */
  karpenter?: Karpenter;
  /** Built on first use. */
  timeline(): Timeline;
  /** Also of `decisionAnew(pod)`. */
  explain(decision: number): Explanation;
  breakdown(decision: number, node: string): NodeBreakdown;
  /** The count of nodes for each reason that the scheduler last turned the pod away. */
  lastRefusal(pod: string | undefined): string | undefined;
  /** The cluster after `position` events of the timeline, or at the end. */
  clusterState(position?: number): ClusterState;
  blockingBudgets(): BlockingBudget[];
}

/** A node scaler, and what it adds to the run once that is finished. */
export interface StartedScaler {
  scaler: NodeScaler;
  results(): Pick<Simulation, "autoscaler" | "karpenter"> & { outcome: Partial<Outcome>; findings?: FieldDiagnostic[] };
}

/** Undefined when the scenario has no use for that scaler. */
export type StartScaler = (plane: ControlPlane) => StartedScaler | undefined;
