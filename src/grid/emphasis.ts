// Which pods stand out. An imported cluster is the background to what the user is working on.
import { countOf, ensure } from "../model/collections.ts";
import { surveyOf } from "../model/survey.ts";
import type { Timeline } from "../model/timeline.ts";
import type { GridView } from "./view.ts";

/** The text may have this many DaemonSets before they count as background too. */
const MOST_DAEMON_SETS = 2;

export interface Background {
  /** By workload: drawn without its colour. */
  quiet: boolean[];
  /** By workload: on every node, so its pods fold into one mark. */
  daemon: boolean[];
  any: boolean;
}

const backgrounds = new WeakMap<Timeline, Background>();

export function backgroundOf(timeline: Timeline): Background {
  return ensure(backgrounds, timeline, () => {
    const { origins = [] } = surveyOf(timeline);
    const workloads = timeline.workloads.map(({ kind }, at) => ({ kind, origin: origins[at] ?? "written" }));
    const hasMany =
      countOf(workloads, ({ kind, origin }) => kind === "DaemonSet" && origin === "written") > MOST_DAEMON_SETS;
    const daemon = workloads.map(
      ({ kind, origin }) => origin === "static" || (kind === "DaemonSet" && (hasMany || origin === "imported")),
    );
    const quiet = workloads.map(({ origin }, at) => origin !== "written" || daemon[at]!);
    return { quiet, daemon, any: quiet.includes(true) };
  });
}

/** The user's own pods have colour, and so do those that the run places, the selected workload's and any that are lit. */
export function hasColour(pod: number, { timeline, selectedPod, spotlight }: GridView): boolean {
  const { workload, startNode } = timeline.pods;
  const { quiet, daemon } = backgroundOf(timeline);
  const own = workload[pod]!;
  if (!quiet[own] || own === workload[selectedPod ?? -1] || spotlight?.pod?.(pod)) return true;
  return startNode[pod]! < 0 && !daemon[own];
}

export function isFolded(pod: number, view: GridView): boolean {
  const { timeline, showsDaemons } = view;
  return !showsDaemons && backgroundOf(timeline).daemon[timeline.pods.workload[pod]!]! && !hasColour(pod, view);
}
