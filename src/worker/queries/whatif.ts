import { type Chart, chartOf } from "../../analysis/compare/chart.ts";
import { type Comparison, compare, type Sides } from "../../analysis/compare/compare.ts";
import { releaseTitles } from "../../analysis/compare/titles.ts";
import { clusterText } from "../../analysis/edits/bare-cluster.ts";
import type { Edit, Refused } from "../../analysis/edits/edit.ts";
import { type EditRequest, plan } from "../../analysis/edits/plan.ts";
import { type PoolShape, poolShapeAround } from "../../analysis/edits/pools.ts";
import { type Upgrade, upgradeOf } from "../../analysis/upgrade/upgrade.ts";
import { specOf } from "../../model/objects.ts";
import { DEFAULT_VERSION, type SchedulerVersion } from "../../model/releases.ts";
import type { Task } from "../../model/task.ts";
import type { LoadedSource, ShownRun } from "../loaded-source.ts";

export function edit({ manifest, simulation, source }: ShownRun, request: EditRequest): Task<Edit | Refused> {
  return plan({ manifest, timeline: simulation.timeline() }, request, source.dump);
}

export function pool({ manifest }: ShownRun, node: string): ReturnType<typeof poolShapeAround> {
  return poolShapeAround(manifest.objects, node);
}

export function bareCluster(_: LoadedSource, shape: Omit<PoolShape, "name">): { text: string } | Refused {
  return clusterText(shape);
}

export function chart({ simulation }: ShownRun): Chart {
  return chartOf(simulation.timeline());
}

export function comparison({ simulation, baseline }: ShownRun): Comparison | undefined {
  return baseline && compare(baseline.simulation.timeline(), simulation.timeline());
}

export function* upgrade({ manifest: { objects } }: ShownRun, from: SchedulerVersion): Task<Upgrade | undefined> {
  const result = yield* upgradeOf(objects, from, specOf(objects).scheduler ?? DEFAULT_VERSION);
  return "refusal" in result ? undefined : result;
}

export function titles({ manifest, baseline }: ShownRun): Sides<string> | undefined {
  return baseline && releaseTitles(specOf(baseline.manifest.objects), specOf(manifest.objects));
}
