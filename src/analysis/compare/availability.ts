import { eventCount } from "../../model/events.ts";
import { advance, firstFrame, isAvailable } from "../../model/frame.ts";
import type { Timeline } from "../../model/timeline.ts";

/** A step function: from `positions[i]` of the timeline on, `counts[i]` replicas are available. It starts at 0. */
export interface Availability {
  positions: number[];
  counts: number[];
}

/** Each workload's available replicas through the run, by its index in the timeline. */
export function availabilityOf(timeline: Timeline): Availability[] {
  const frame = firstFrame(timeline);
  const all = timeline.workloads.map((): Availability => ({ positions: [0], counts: [0] }));
  const counted = new Uint8Array(frame.podNode.length);
  const everOn = timeline.nodes.map((): number[] => []);

  function recount(pod: number): void {
    const change = Number(isAvailable(frame, pod)) - counted[pod]!;
    if (change === 0) return;
    counted[pod]! += change;
    const { positions, counts } = all[timeline.pods.workload[pod]!]!;
    const count = counts.at(-1)! + change;
    if (positions.at(-1) !== frame.position) positions.push(frame.position);
    counts[positions.length - 1] = count;
  }

  frame.podNode.forEach((node, pod) => {
    everOn[node]?.push(pod);
    recount(pod);
  });
  while (frame.position < eventCount(timeline)) {
    const event = advance(frame, timeline);
    if (event.kind === "bound" || event.kind === "assigned") everOn[event.node]!.push(event.pod);
    if ("pod" in event) recount(event.pod);
    else if ("node" in event) everOn[event.node]!.forEach(recount);
  }
  return all;
}

function indexAt({ positions }: Availability, position: number): number {
  return positions.findLastIndex((from) => from <= position);
}

export function availableAt(availability: Availability, position: number): number {
  return availability.counts[indexAt(availability, position)]!;
}

/** Both ends included. */
export function fewestBetween(availability: Availability, from: number, to: number): number {
  const counts = availability.counts.slice(indexAt(availability, from), indexAt(availability, to) + 1);
  return counts.reduce((fewest, count) => Math.min(fewest, count));
}
