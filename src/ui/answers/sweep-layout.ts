// A sweep as lines and bars.
import type { Sweep, SweepPoint } from "../../analysis/sweep/sweep.ts";
import { groupBy } from "../../model/collections.ts";

export interface Series {
  /** Nodes that score alike at every value share a line. */
  nodes: string[];
  totals: (number | null)[];
}

export function seriesOf({ nodes, points }: Sweep): Series[] {
  const each = nodes.map((node, index) => ({ node, totals: points.map(({ totals }) => totals[index] ?? null) }));
  const scored = each.filter(({ totals }) => totals.some((total) => total !== null));
  return [...groupBy(scored, ({ totals }) => totals.join()).values()].map((alike) => ({
    nodes: alike.map(({ node }) => node),
    totals: alike[0]!.totals,
  }));
}

/** Neighbouring values, from `start` up to `end`, with one count of pods. */
export interface Bar {
  start: number;
  end: number;
  count: number;
}

export interface Lane {
  label: string;
  isPending: boolean;
  bars: Bar[];
}

function barsOf(counts: readonly number[]): Bar[] {
  const bars: Bar[] = [];
  counts.forEach((count, index) => {
    const last = bars.at(-1);
    if (last?.count === count) last.end++;
    else bars.push({ start: index, end: index + 1, count });
  });
  return bars.filter(({ count }) => count > 0);
}

/** One for each node that ever holds a pod. */
export function lanesOf({ nodes, points }: Sweep): Lane[] {
  const lane = (label: string, countOf: (point: SweepPoint) => number, isPending = false): Lane => ({
    label,
    isPending,
    bars: barsOf(points.map(countOf)),
  });
  return [
    ...nodes.map((node, index) => lane(node, ({ pods }) => pods[index] ?? 0)),
    lane("other nodes", ({ elsewhere }) => elsewhere),
    lane("Pending", ({ pending }) => pending, true),
  ].filter(({ bars }) => bars.length > 0);
}

/** Moves labels, given from the top down, just far enough apart to be read, and no lower than `bottom`. */
export function spaced(wanted: readonly number[], gap: number, bottom: number): number[] {
  const places: number[] = [];
  for (const [index, place] of wanted.entries()) {
    const lowest = bottom - gap * (wanted.length - 1 - index);
    places.push(Math.min(lowest, Math.max(place, (places.at(-1) ?? Number.NEGATIVE_INFINITY) + gap)));
  }
  return places;
}
