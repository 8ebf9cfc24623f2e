// Each node at the end of both runs.
import type { Sides } from "../../analysis/compare/compare.ts";
import type { Move } from "../../analysis/compare/moves.ts";
import { type NodeUsage, occupancyOf, usageOf } from "../../grid/occupancy.ts";
import { groupBy } from "../../model/collections.ts";
import { frameAt } from "../../model/frame.ts";
import type { Timeline } from "../../model/timeline.ts";

export interface ComparedNodeRow extends Partial<Sides<NodeUsage>> {
  name: string;
  /** Pods, as `namespace/name`. */
  gained: string[];
  lost: string[];
}

function usages(timeline: Timeline): Map<string, NodeUsage> {
  const frame = frameAt(timeline);
  const occupancy = occupancyOf(timeline, frame);
  return new Map(frame.nodes.flatMap((node, at) => (node ? [[node.name, usageOf([at], frame, occupancy)]] : [])));
}

/** The nodes that differ come first. */
export function nodeRows(timelines: Sides<Timeline>, moves: readonly Move[]): ComparedNodeRow[] {
  const [were, are] = [usages(timelines.before), usages(timelines.after)];
  const [left, came] = (["before", "after"] as const).map((side) =>
    groupBy(
      moves.flatMap((move) => move[side] ?? []),
      ({ node }) => node,
    ),
  );
  const rows = [...new Set([...are.keys(), ...were.keys()])].map((name) => ({
    name,
    before: were.get(name),
    after: are.get(name),
    gained: came!.get(name)?.map(({ pod }) => pod) ?? [],
    lost: left!.get(name)?.map(({ pod }) => pod) ?? [],
  }));
  const differs = ({ before, after, gained, lost }: ComparedNodeRow): number =>
    Number(gained.length + lost.length > 0 || JSON.stringify(before) !== JSON.stringify(after));
  return rows.sort((a, b) => differs(b) - differs(a));
}
