// An upgrade's new node takes the place of the one that it replaces, so the grid ends as large as it began.
import { ensure } from "../model/collections.ts";
import { eventAt } from "../model/events.ts";
import type { Timeline } from "../model/timeline.ts";

interface NodeEvent {
  node: number;
  isAdded: boolean;
  index: number;
}

interface Upgrade {
  start: number;
  end: number;
  events: NodeEvent[];
}

const upgrades = new WeakMap<Timeline, Upgrade[]>();

function upgradesOf(timeline: Timeline): Upgrade[] {
  return ensure(upgrades, timeline, () =>
    timeline.playedSteps
      .filter(({ upgrade }) => upgrade)
      .map(({ start, end }) => {
        const events: NodeEvent[] = [];
        for (let index = start; index < end; index++) {
          const event = eventAt(timeline, index);
          if (event.kind === "node-added" || event.kind === "node-removed")
            events.push({ node: event.node, isAdded: event.kind === "node-added", index });
        }
        return { start, end, events };
      }),
  );
}

export interface Places {
  /** The node in each place, which may have been removed. */
  nodes: number[];
  /** How many places to lay out, so that cards are resized only as an upgrade begins and ends. */
  room: number;
}

/** For the nodes that are ever in one group, of which `arrived` have come by this position. */
export function placesOf(timeline: Timeline, group: readonly number[], arrived: number[], position: number): Places {
  const places = { nodes: arrived, room: group.length };
  for (const { start, end, events } of upgradesOf(timeline)) {
    const members = new Set(group);
    const own = events.filter(({ node }) => members.has(node));
    const added = own.filter(({ isAdded }) => isAdded);
    const removed = own.filter(({ isAdded }) => !isAdded);
    // Nodes are numbered as they come. A scaler may add and remove one meanwhile, which is no heir to itself.
    const pairs = removed
      .slice(0, added.length)
      .map((old, at) => ({ old, heir: added[at]! }))
      .filter(({ old, heir }) => old.node < heir.node);
    const done = pairs.filter(({ old, heir }) => Math.max(old.index, heir.index) < position);
    const heirOf = new Map(done.map(({ old, heir }) => [old.node, heir.node]));
    const heirs = new Set(heirOf.values());
    places.nodes = places.nodes.flatMap((node) => (heirs.has(node) ? [] : lastHeir(node, heirOf)));
    places.room += (start < position && position < end ? surgeOf(own) : 0) - pairs.length;
  }
  return places;
}

function lastHeir(node: number, heirOf: ReadonlyMap<number, number>): number {
  const heir = heirOf.get(node);
  return heir === undefined ? node : lastHeir(heir, heirOf);
}

/** The most new nodes that stand beside the old ones at once. */
function surgeOf(events: readonly NodeEvent[]): number {
  let [now, most] = [0, 0];
  for (const { isAdded } of events) {
    now += isAdded ? 1 : -1;
    most = Math.max(most, now);
  }
  return most;
}
