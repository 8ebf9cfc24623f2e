import type { Timeline } from "../model/timeline.ts";
import { type Look, looksOf } from "./palette.ts";

export interface LegendEntry {
  /** Its index in the timeline. */
  workload: number;
  /** With its namespace, if another entry has the same name. */
  name: string;
  look: Look;
}

const MOST_ENTRIES = 24;

/** The workloads in their order. Of very many, the last: those are the user's own, after an imported cluster's. */
export function legendOf(timeline: Timeline): LegendEntry[] {
  const looks = looksOf(timeline);
  const first = Math.max(0, timeline.workloads.length - MOST_ENTRIES);
  const listed = timeline.workloads.slice(first);
  return listed.map(({ namespace, name }, at) => {
    const isShared = listed.some((other) => other.name === name && other.namespace !== namespace);
    return { workload: first + at, name: isShared ? `${namespace}/${name}` : name, look: looks[first + at]! };
  });
}
