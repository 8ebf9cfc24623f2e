import { type Chart, chartOf } from "../../analysis/compare/chart.ts";
import { type Comparison, compare, type Sides } from "../../analysis/compare/compare.ts";
import { releaseTitles } from "../../analysis/compare/titles.ts";
import type { PoolShape } from "../../analysis/edits/add-node.ts";
import { clusterText } from "../../analysis/edits/bare-cluster.ts";
import type { Edit, Refused } from "../../analysis/edits/edit.ts";
import { type Hand, plan } from "../../analysis/edits/plan.ts";
import { specOf } from "../../model/objects.ts";
import type { Task } from "../../model/task.ts";
import type { Reading, Run } from "../registry.ts";

export function edit({ manifest, simulation, source }: Run, hand: Hand): Task<Edit | Refused> {
  return plan({ manifest, timeline: simulation.timeline() }, hand, source.dump);
}

export function bareCluster(_: Reading, shape: Omit<PoolShape, "name">): { text: string } | Refused {
  return clusterText(shape);
}

export function chart({ simulation }: Run): Chart {
  return chartOf(simulation.timeline());
}

export function comparison({ simulation, baseline }: Run): Comparison | undefined {
  return baseline && compare(baseline.simulation.timeline(), simulation.timeline());
}

export function titles({ manifest, baseline }: Run): Sides<string> | undefined {
  return baseline && releaseTitles(specOf(baseline.manifest.objects), specOf(manifest.objects));
}
