// Each step says what is stuck when it ends. This follows each from the step where it began to where it ended.
import { type Frame, GONE } from "../../model/frame.ts";
import type { PlayedStep, Stuck, Timeline } from "../../model/timeline.ts";

export interface StuckSpan {
  /** As it was last seen. */
  stuck: Stuck;
  /** The played step at which it first stuck, and the last one that shows it. */
  first: number;
  last: number;
  /** Whether the run ends with it still stuck. */
  lasts: boolean;
}

function keyOf({ kind, subject }: Stuck): string {
  return `${kind} ${subject}`;
}

/** A controller says again at each step that it is stuck, but a drain gives up: it lasts while its pods stay. */
function isUndrained({ subject, pods: keys }: Stuck, { pods, nodes }: Timeline, { podNode }: Frame): boolean {
  const left = new Set(keys);
  return pods.name.some((key, pod) => left.has(key) && podNode[pod] !== GONE && nodes[podNode[pod]!]?.name === subject);
}

/** `end` is the run's last frame. */
export function stuckSpans(timeline: Timeline, end: Frame): StuckSpan[] {
  const spans = new Map<string, Omit<StuckSpan, "lasts">>();
  timeline.playedSteps.forEach((playedStep, last) => {
    for (const stuck of playedStep.stuck) {
      const earlier = spans.get(keyOf(stuck));
      spans.set(keyOf(stuck), { stuck, first: earlier?.last === last - 1 ? earlier.first : last, last });
    }
  });
  return [...spans.values()].map((span) => ({
    ...span,
    lasts:
      span.last === timeline.playedSteps.length - 1 ||
      (span.stuck.kind === "drain" && isUndrained(span.stuck, timeline, end)),
  }));
}

/** What is stuck when a step ends, less what the step before left stuck for the same reason. */
export function newlyStuck<Item extends Omit<Stuck, "field">>(
  steps: readonly (Pick<PlayedStep, "title"> & { stuck: Item[] })[],
  index: number,
): Item[] {
  const said = (stuck: Item): string => `${keyOf(stuck)} ${stuck.reason}`;
  const told = new Set(steps[index - 1]?.stuck.map(said));
  return (steps[index]?.stuck ?? []).filter((stuck) => !told.has(said(stuck)));
}
