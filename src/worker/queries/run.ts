import { findingsOf } from "../../analysis/findings/findings.ts";
import { publicUnchecked, uncheckedOf } from "../../analysis/findings/unchecked.ts";
import { breakdownOf } from "../../analysis/run/loaded.ts";
import { workloadOrigins } from "../../analysis/run/workload-origins.ts";
import { type Headline, headlineOf } from "../../analysis/why/headline.ts";
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Explanation, NodeBreakdown } from "../../model/explanation.ts";
import type { FieldRef } from "../../model/field.ts";
import type { AutoscalerLoop, Observation } from "../../model/outcome.ts";
import { type Survey, surveyOf } from "../../model/survey.ts";
import type { Timeline } from "../../model/timeline.ts";
import type { LoadedSource, ShownRun } from "../loaded-source.ts";

/** A run less what grows with the pods and can be read from the timeline. */
export interface RunSummary {
  timeline: Timeline;
  headline: Headline;
  autoscaler: AutoscalerLoop[];
  karpenter: boolean;
  observations: Observation[];
}

/** The pods' names are taken out of the timeline and sent as JSON, which the page can read in a task of its own. */
export interface PackedRun extends RunSummary {
  podNames: string;
  survey: Survey;
}

export function summary({ source, manifest, diagnostics, simulation }: LoadedSource): {
  diagnostics: Diagnostic[];
  run?: PackedRun;
} {
  if (!simulation) return { diagnostics };
  const { autoscaler, observations } = simulation.outcome;
  const timeline = simulation.timeline();
  // With no pods, the headline has better words of its own.
  const unchecked = uncheckedOf({ manifest, simulation }).filter(({ kind }) => kind !== "no-pods");
  const findings = findingsOf(manifest.objects, simulation);
  const run = {
    timeline: { ...timeline, pods: { ...timeline.pods, name: [] } },
    podNames: JSON.stringify(timeline.pods.name),
    survey: { ...surveyOf(timeline), origins: workloadOrigins(manifest, timeline, source.dump !== undefined) },
    headline: headlineOf(timeline, {
      findings,
      cost: simulation.outcome.cost,
      unchecked: unchecked.map(publicUnchecked),
    }),
    autoscaler,
    karpenter: simulation.karpenter !== undefined,
    observations,
  };
  return { diagnostics, run };
}

export function explain({ simulation }: ShownRun, decision: number): Explanation {
  return simulation.explain(decision);
}

export function breakdown(run: ShownRun, { decision, node }: { decision: number; node: string }): NodeBreakdown {
  return breakdownOf(run, decision, node);
}

export function lineOf({ manifest }: LoadedSource, field: FieldRef): number | undefined {
  return manifest.locate(field)?.line;
}
