// Ties fall at random on a real cluster, so these compare results without naming nodes.
import type { DeschedulerPass } from "../src/model/descheduler.ts";
import type { AutoscalerLoop, KarpenterRound, PodOutcome } from "../src/model/outcome.ts";

/** A settled cluster, as in "web: 2+1+1, 1 pending". */
export function outcomeOf(pods: readonly Omit<PodOutcome, "pod">[]): string {
  const workloads = [...new Set(pods.map(({ workload }) => workload))].sort();
  return workloads
    .map((name) => {
      const places = pods.filter(({ workload }) => workload === name).map(({ node }) => node);
      const countOn = (node: string | null): number => places.filter((place) => place === node).length;
      const counts = [...new Set(places)].filter(Boolean).map(countOn);
      const held = pods.filter(({ workload, waitsForVolume }) => workload === name && waitsForVolume).length;
      const placed = counts.sort((a, b) => b - a).join("+") || 0;
      return `${name}: ${placed}, ${countOn(null)} pending${held > 0 ? `, ${held} without volumes` : ""}`;
    })
    .join("; ");
}

const CAUSES =
  /exceed limits|did not tolerate taint|incompatible requirements|unsatisfiable topology constraint|minValues|no instance type|matchFields/g;

function workloadOf(pod: string): string {
  return pod.replace(/^.*\/|-\d+$/g, "");
}

function tally(items: readonly string[]): string[] {
  return [...new Set(items)].sort().map((item) => `${items.filter((other) => other === item).length} ${item}`);
}

/** One round of Karpenter, less which replica goes where and the zone at equal prices. */
export function roundOf({ claims, failed, disrupted }: KarpenterRound): string {
  const launched = claims.map(
    ({ pool, type, capacityType, options, pods }) =>
      `${pool}: ${capacityType} ${type} of [${options.toSorted()}] for ${tally(pods.map(workloadOf))}`,
  );
  const refused = Object.entries(failed).map(
    ([pod, message]) => `${workloadOf(pod)} refused (${[...new Set(message.match(CAUSES))].sort()})`,
  );
  const removed = disrupted ? [`${disrupted.reason} ${disrupted.nodes.toSorted()}`] : [];
  return [...removed, ...launched.sort(), ...tally(refused)].join("; ");
}

/** One autoscaler loop. A loop that grows the cluster does not look at shrinking it. */
export function verdictOf({ scaleUp, noScaleUp, unneeded, kept }: AutoscalerLoop): string {
  const grown = Object.entries(scaleUp).map(([pool, count]) => `${pool}+${count}`);
  if (grown.length > 0) return `grow ${grown.sort()}`;
  const reasons = Object.values(kept).map(({ reason }) => reason);
  return `refused [${Object.keys(noScaleUp).sort()}], ${unneeded.length} unneeded, kept [${reasons.sort()}]`;
}

/** One pass of the descheduler, less which replica goes. */
export function passOf({ evicted }: DeschedulerPass): string {
  return tally(evicted.map(({ pod, strategy }) => `${workloadOf(pod)} by ${strategy}`)).join("; ");
}
