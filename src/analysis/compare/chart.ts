// The few workloads worth a line on the availability chart.
import type { Timeline } from "../../model/timeline.ts";
import { type Availability, availabilityOf, availableAt, fewestBetween } from "./availability.ts";

export interface ChartLine extends Availability {
  /** Its index in the timeline. */
  workload: number;
  /** The fewest available during each step. For the first placement, when it ends. */
  fewest: number[];
  /** Replicas wanted at the end of each step. */
  desired: number[];
}

export interface Chart {
  lines: ChartLine[];
  /** Workloads that have no line. */
  others: number;
}

const MOST_LINES = 12;

/** The largest fall below what was both wanted and available before. */
function dipOf(timeline: Timeline, workload: number, availability: Availability): number {
  let dip = 0;
  for (const { start, end, desired } of timeline.playedSteps.slice(1)) {
    const owed = Math.min(desired[workload] ?? 0, availableAt(availability, start));
    dip = Math.max(dip, owed - fewestBetween(availability, start, end));
  }
  return dip;
}

/** The workloads that the steps hurt most come first, then those that they touch. Lone pods are left out. */
export function chartOf(timeline: Timeline): Chart {
  const settled = timeline.playedSteps[0]?.end ?? 0;
  const ranked = availabilityOf(timeline)
    .map((availability, workload) => {
      const touched = availability.positions.at(-1)! > settled;
      return { workload, availability, rank: touched ? 1 + dipOf(timeline, workload, availability) : 0 };
    })
    .filter(({ workload }) => timeline.workloads[workload]!.kind !== "Pod")
    .sort((a, b) => b.rank - a.rank);
  const lines = ranked.slice(0, MOST_LINES).map(({ workload, availability }) => ({
    ...availability,
    workload,
    fewest: timeline.playedSteps.map(({ start, end }) => fewestBetween(availability, Math.max(start, settled), end)),
    desired: timeline.playedSteps.map(({ desired }) => desired[workload] ?? 0),
  }));
  return { lines, others: ranked.length - lines.length };
}

/** Keeps the lowest and the last count in each of `columns` stretches of the run, so that no dip is lost. */
export function thinned({ positions, counts }: Availability, end: number, columns: number): Availability {
  if (positions.length <= columns) return { positions, counts };
  const thin: Availability = { positions: [0], counts: [counts[0]!] };
  const columnOf = (position: number): number => Math.floor((position * columns) / end);
  positions.forEach((position, at) => {
    const last = thin.positions.length - 1;
    const endsColumn = columnOf(positions[at + 1] ?? Number.POSITIVE_INFINITY) !== columnOf(position);
    if (columnOf(thin.positions[last]!) === columnOf(position) && !endsColumn)
      thin.counts[last] = Math.min(thin.counts[last]!, counts[at]!);
    else {
      thin.positions.push(position);
      thin.counts.push(counts[at]!);
    }
  });
  return thin;
}
