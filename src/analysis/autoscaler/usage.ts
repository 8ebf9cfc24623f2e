import { eventAt, eventCount } from "../../model/events.ts";
import type { Timeline } from "../../model/timeline.ts";

export interface NodeCount {
  /** From this many events, and this simulated time, on. */
  position: number;
  time: number;
  count: number;
}

export interface UsageOverTime {
  counts: NodeCount[];
  nodeHours: number;
  /** Had the cluster kept its first size. */
  nodeHoursUnscaled: number;
}

const SECONDS_AN_HOUR = 3600;

/** Of every node, autoscaled or not. */
export function usageOf(timeline: Timeline): UsageOverTime {
  const { startNodes, duration } = timeline;
  const counts: NodeCount[] = [{ position: 0, time: 0, count: startNodes }];
  let count = startNodes;
  let nodeSeconds = startNodes * duration;
  for (let at = 0; at < eventCount(timeline); at++) {
    const { kind, time } = eventAt(timeline, at);
    if (kind !== "node-added" && kind !== "node-removed") continue;
    const change = kind === "node-added" ? 1 : -1;
    count += change;
    nodeSeconds += change * (duration - time);
    counts.push({ position: at + 1, time, count });
  }
  return {
    counts,
    nodeHours: nodeSeconds / SECONDS_AN_HOUR,
    nodeHoursUnscaled: (startNodes * duration) / SECONDS_AN_HOUR,
  };
}
