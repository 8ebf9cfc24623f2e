// Ties fall at random on a real cluster, so these compare results without naming nodes.
import type { AutoscalerLoop, PodOutcome } from "../src/model/outcome.ts";

/** A settled cluster, as in "web: 2+1+1, 1 pending". */
export function outcomeOf(pods: readonly Omit<PodOutcome, "pod">[]): string {
  const workloads = [...new Set(pods.map(({ workload }) => workload))].sort();
  return workloads
    .map((name) => {
      const places = pods.filter(({ workload }) => workload === name).map(({ node }) => node);
      const countOn = (node: string | null): number => places.filter((place) => place === node).length;
      const counts = [...new Set(places)].filter(Boolean).map(countOn);
      return `${name}: ${counts.sort((a, b) => b - a).join("+") || 0}, ${countOn(null)} pending`;
    })
    .join("; ");
}

/** One autoscaler loop. A loop that grows the cluster does not look at shrinking it. */
export function verdictOf({ scaleUp, noScaleUp, unneeded, kept }: AutoscalerLoop): string {
  const grown = Object.entries(scaleUp).map(([pool, count]) => `${pool}+${count}`);
  if (grown.length > 0) return `grow ${grown.sort()}`;
  const reasons = Object.values(kept).map(({ reason }) => reason);
  return `refused [${Object.keys(noScaleUp).sort()}], ${unneeded.length} unneeded, kept [${reasons.sort()}]`;
}
