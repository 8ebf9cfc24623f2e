import { type GhostNode, ghostsOf, type Moment, momentOf } from "../../analysis/autoscaler/moment.ts";
import { type Overview, overviewOf } from "../../analysis/autoscaler/overview.ts";
import { withLines } from "../../analysis/run/loaded.ts";
import type { NodeBreakdown } from "../../model/explanation.ts";
import type { ShownRun } from "../loaded-source.ts";

export function overview({ manifest, simulation }: ShownRun): Overview {
  return overviewOf(manifest.objects, simulation);
}

export function moment({ simulation: { autoscaler } }: ShownRun, loop: number): Moment | undefined {
  const report = autoscaler?.reports[loop];
  return report && momentOf(report, loop, autoscaler.context.settings);
}

export function ghosts(
  { simulation: { autoscaler } }: ShownRun,
  { loop, pod }: { loop: number; pod?: string | undefined },
): { pod: string; nodes: GhostNode[] } | undefined {
  const report = autoscaler?.reports[loop];
  return report && ghostsOf(report, autoscaler.context.settings, pod);
}

export function breakdown(
  { manifest, simulation: { autoscaler } }: ShownRun,
  { loop, pod, group }: { loop: number; pod: string; group: string },
): NodeBreakdown | undefined {
  const report = autoscaler?.reports[loop];
  return report && withLines(autoscaler.explain(report, pod, group), manifest);
}
