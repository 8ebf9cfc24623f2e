// Each workload's colour and shape. They follow its name, so an edit that adds or reorders workloads repaints nothing.
import type { Timeline, WorkloadRecord } from "../model/timeline.ts";

const COLOURS = 8;

/** In a box from -5 to 5. Their number shares no factor with the colours', so that pairs repeat as late as can be. */
const SHAPES = [
  "M-4.6 0a4.6 4.6 0 1 0 9.2 0a4.6 4.6 0 1 0-9.2 0Z",
  "M-4.1-4.1h8.2v8.2h-8.2Z",
  "M0-4.8L5 4.2H-5Z",
  "M0-5.3L5.3 0L0 5.3L-5.3 0Z",
  "M-1.8-4.8h3.6v3h3v3.6h-3v3h-3.6v-3h-3v-3.6h3Z",
  "M0 4.8L5-4.2H-5Z",
  "M-4.4 4.3V0a4.4 4.4 0 0 1 8.8 0v4.3Z",
];

export interface Look {
  /** A CSS colour. */
  colour: string;
  /** SVG path data around the origin. */
  shape: string;
}

/** A pod in the background. */
export const QUIET_LOOK: Look = {
  colour: "var(--workload-quiet)",
  shape: "M-3.2 0a3.2 3.2 0 1 0 6.4 0a3.2 3.2 0 1 0-6.4 0Z",
};

/** Three layers, for what lies on every node. */
export const DAEMON_LOOK: Look = {
  colour: "var(--workload-quiet)",
  shape: "M-4.5-4h9v1.6h-9ZM-4.5-0.8h9v1.6h-9ZM-4.5 2.4h9v1.6h-9Z",
};

/** Keys that had a slot keep it, and new ones take the lowest that are free. */
export function assignSlots(keys: readonly string[], previous: ReadonlyMap<string, number>): Map<string, number> {
  const taken = new Set(keys.map((key) => previous.get(key)));
  let free = 0;
  const nextFree = (): number => {
    while (taken.has(free)) free++;
    return free++;
  };
  return new Map(keys.map((key) => [key, previous.get(key) ?? nextFree()]));
}

function keyOf({ kind, namespace, name }: WorkloadRecord): string {
  return `${kind}/${namespace}/${name}`;
}

const looks = new WeakMap<Timeline, Look[]>();
let latestSlots: ReadonlyMap<string, number> = new Map();

/** By index into the timeline's workloads. A timeline inherits the looks of the last new one before it. */
export function looksOf(timeline: Timeline): Look[] {
  const known = looks.get(timeline);
  if (known) return known;
  const keys = timeline.workloads.map(keyOf);
  latestSlots = assignSlots(keys, latestSlots);
  const made = keys.map((key): Look => {
    const slot = latestSlots.get(key) ?? 0;
    return { colour: `var(--workload-${slot % COLOURS})`, shape: SHAPES[slot % SHAPES.length]! };
  });
  looks.set(timeline, made);
  return made;
}
