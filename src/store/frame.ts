import { eventCount } from "../model/events.ts";
import { type Frame, frameAt } from "../model/frame.ts";
import type { Timeline } from "../model/timeline.ts";

const lastFrames = new WeakMap<Timeline, Frame>();

/** As `frameAt`, but those who ask for the same moment share one replay of the run, and must not advance it. */
export function sharedFrame(timeline: Timeline, position = eventCount(timeline)): Frame {
  const last = lastFrames.get(timeline);
  const frame = last?.position === position ? last : frameAt(timeline, position);
  lastFrames.set(timeline, frame);
  return frame;
}
