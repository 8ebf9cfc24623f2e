import { ensure } from "../../model/collections.ts";
import { eventCount } from "../../model/events.ts";
import { advance, frameAt, isAvailable } from "../../model/frame.ts";
import type { Timeline } from "../../model/timeline.ts";

export interface Dip {
  /** Pods available when the count begins. */
  before: number;
  fewest: number;
  /** And when it ends. */
  after: number;
  /** How many events have happened when the count is first at its lowest. */
  position: number;
}

/** Counts available pods from a position to the end of the run, for each group of workloads. */
export function dipsOf<Group>(timeline: Timeline, from: number, groupOf: (workload: number) => Group): Map<Group, Dip> {
  const frame = frameAt(timeline, from);
  const tallies = new Map<Group, Dip>();
  const tallyOf = timeline.workloads.map((_, workload) =>
    ensure(tallies, groupOf(workload), () => ({ after: 0, before: 0, fewest: 0, position: from })),
  );
  const counted = new Uint8Array(frame.podNode.length);
  const residents = new Map<number, Set<number>>();

  function recount(pod: number): void {
    const tally = tallyOf[timeline.pods.workload[pod]!]!;
    const available = Number(isAvailable(frame, pod));
    tally.after += available - counted[pod]!;
    counted[pod] = available;
    if (tally.after < tally.fewest) Object.assign(tally, { fewest: tally.after, position: frame.position });
    if (frame.podNode[pod]! >= 0) ensure(residents, frame.podNode[pod]!, () => new Set()).add(pod);
  }

  for (const pod of counted.keys()) recount(pod);
  for (const tally of tallies.values()) Object.assign(tally, { before: tally.after, fewest: tally.after });
  for (const end = eventCount(timeline); frame.position < end; ) {
    const event = advance(frame, timeline);
    if ("pod" in event) recount(event.pod);
    else if ("node" in event) residents.get(event.node)?.forEach(recount);
  }
  return tallies;
}
