import type { Timeline } from "../model/timeline.ts";
import { backgroundOf } from "./emphasis.ts";
import { type Look, looksOf } from "./palette.ts";

export interface LegendEntry {
  /** Its index in the timeline. */
  workload: number;
  /** With its namespace, if another entry has the same name. */
  name: string;
  look: Look;
}

const MOST_ENTRIES = 24;

/** The workloads that have their colour without being asked for, by index. */
export function colouredWorkloads(timeline: Timeline): number[] {
  const { quiet, daemon } = backgroundOf(timeline);
  const { startNode, workload } = timeline.pods;
  const placed = new Set(workload.filter((own, pod) => startNode[pod]! < 0 && !daemon[own]));
  return [...quiet.keys()].filter((at) => !quiet[at] || placed.has(at));
}

/** In their order. Of very many, the last: those are the user's own, after an imported cluster's. */
export function legendOf(timeline: Timeline, workloads = colouredWorkloads(timeline)): LegendEntry[] {
  const looks = looksOf(timeline);
  const listed = workloads.slice(-MOST_ENTRIES).map((workload) => ({ ...timeline.workloads[workload]!, workload }));
  return listed.map(({ namespace, name, workload }) => {
    const isShared = listed.some((other) => other.name === name && other.namespace !== namespace);
    return { workload, name: isShared ? `${namespace}/${name}` : name, look: looks[workload]! };
  });
}
