// Facts about a whole run. The grid chooses its sizes from these, so that nothing is resized while it plays.

import { ensure } from "./collections.ts";
import { eventCount } from "./events.ts";
import { advance, firstFrame, PENDING } from "./frame.ts";
import { podLabel } from "./short-names.ts";
import type { Timeline } from "./timeline.ts";

/** In the text, in the imported cluster, or run by a kubelet from a file. */
export type WorkloadOrigin = "written" | "imported" | "static";

export interface Survey {
  /** The most pods that one node ever holds. */
  peak: number;
  everPending: boolean;
  /** The index of each pod's first event, or -1. */
  podArrival: Int32Array;
  /** The index of the event that adds each node, or -1. */
  nodeArrival: Int32Array;
  /** The longest of the pods' labels. */
  longestName: string;
  /** By workload. Only the worker can tell; without it, all count as written. */
  origins?: WorkloadOrigin[];
}

function survey(timeline: Timeline): Survey {
  const frame = firstFrame(timeline);
  const podArrival = new Int32Array(timeline.pods.name.length).fill(-1);
  const nodeArrival = new Int32Array(timeline.nodes.length).fill(-1);
  const held = new Int32Array(timeline.nodes.length);
  let peak = 0;
  let everPending = false;
  for (const node of frame.podNode) if (node >= 0) peak = Math.max(peak, ++held[node]!);
  for (let index = 0; index < eventCount(timeline); index++) {
    const event = advance(frame, timeline);
    if (event.kind === "node-added") nodeArrival[event.node] = index;
    if (!("pod" in event)) continue;
    if (podArrival[event.pod] === -1) podArrival[event.pod] = index;
    if (event.kind === "bound" || event.kind === "assigned") peak = Math.max(peak, ++held[event.node]!);
    if (event.kind === "removed" && event.node >= 0) held[event.node]!--;
    everPending ||= frame.podNode[event.pod] === PENDING;
  }
  let longestName = "";
  timeline.pods.name.forEach((key, pod) => {
    if (key.length - key.indexOf("/") - 1 <= longestName.length) return;
    const label = podLabel(timeline, pod);
    if (label.length > longestName.length) longestName = label;
  });
  return { peak, everPending, podArrival, nodeArrival, longestName };
}

const surveys = new WeakMap<Timeline, Survey>();

/** With `known`, which the worker made, the page need not replay the run. */
export function surveyOf(timeline: Timeline, known?: Survey): Survey {
  return ensure(surveys, timeline, () => known ?? survey(timeline));
}

const jointSurveys = new WeakMap<Timeline, WeakMap<Timeline, Survey>>();

/** The timeline's survey, with room for the other's pods too. */
export function jointSurvey(timeline: Timeline, other: Timeline): Survey {
  return ensure(
    ensure(jointSurveys, timeline, () => new WeakMap()),
    other,
    () => {
      const [own, theirs] = [surveyOf(timeline), surveyOf(other)];
      const longestName = theirs.longestName.length > own.longestName.length ? theirs.longestName : own.longestName;
      return { ...own, longestName, peak: Math.max(own.peak, theirs.peak) };
    },
  );
}
