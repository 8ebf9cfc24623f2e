// How the user is looking at the cluster, and the view that the stores add up to.

import { useMemo } from "react";
import { create } from "zustand";
import { useShallow } from "zustand/shallow";
import type { GridView, HeatMetric, Spotlight, Zoom } from "../../grid/view.ts";
import type { Timeline } from "../../model/timeline.ts";
import { useAim } from "../../store/attention.ts";
import { useDocument } from "../../store/document.ts";
import { type Focus, isInFocus, useFocus } from "../../store/focus.ts";
import { sharedFrame } from "../../store/frame.ts";
import { type OverlayState, useOverlay } from "../../store/overlay.ts";
import { useRun } from "../../store/run.ts";
import { type Highlight, useView, type ViewState } from "../../store/view.ts";
import { useDrifted } from "./use-drifted.ts";

interface Looking {
  /** Undefined leaves it to the size of the cluster. */
  zoom: Zoom | undefined;
  heat: HeatMetric;
  asTable: boolean;
  showsDaemons: boolean;
  /** The workload that the legend points at, by its index. */
  workload: number | undefined;
  /** What the find bar holds, and what that matches in the run on show. */
  query: string;
  found: Highlight | undefined;
  /** A new object each time that a node is to be scrolled to. */
  reveal: { node: string } | undefined;
}

export const useLooking = create<Looking>(() => ({
  zoom: undefined,
  heat: "score",
  asTable: false,
  showsDaemons: false,
  workload: undefined,
  query: "",
  found: undefined,
  reveal: undefined,
}));

useDocument.subscribe((now, before) => {
  if (now.opening !== before.opening) useLooking.setState({ zoom: undefined });
});

// Playback would jump about, so only a decision that the user has come to rest on brings its winner into view.
useView.subscribe(({ explanation, playing }, before) => {
  const isAnother = explanation?.pod !== before.explanation?.pod || before.playing;
  if (explanation?.node && isAnother && !playing && !useOverlay.getState().scoresHidden)
    useLooking.setState({ reveal: { node: explanation.node } });
});

/** Keeps a node in view: the given one, or else the pinned one or the winner. */
export function zoomTo(zoom: Zoom, around?: string): void {
  const { pinned, explanation } = useView.getState();
  const node = around ?? pinned?.node ?? explanation?.node;
  useLooking.setState({ zoom, reveal: node ? { node } : undefined });
}

/** A concern and its fixes are about the cluster, and one pod's verdict on every node would drown them. */
export function isOverview({ answerPanel }: Pick<ViewState, "answerPanel">): boolean {
  return answerPanel === "attention" || (answerPanel === "fixes" && useAim.getState().concern !== undefined);
}

function fromView({ position, decision, explanation, pod, groupBy, highlight, pinned, answerPanel }: ViewState): Shown {
  const shown = { position, decision, explanation, pod, groupBy, highlight, pinnedNode: pinned?.node };
  return isOverview({ answerPanel }) ? { ...shown, decision: undefined, explanation: undefined } : shown;
}

type Shown = Pick<ViewState, "position" | "decision" | "explanation" | "pod" | "groupBy" | "highlight"> &
  Pick<GridView, "pinnedNode">;

/** Nothing recedes for a choice that this run does not have. */
export function focusLight({ workloads, pods }: Timeline, focus: Focus): Spotlight {
  const chosen = focus.namespace || focus.workload ? workloads.map((record) => isInFocus(record, focus)) : [];
  return chosen.includes(true) ? { pod: (pod) => chosen[pods.workload[pod]!]! } : {};
}

export function spotlightOf(
  timeline: Timeline,
  workload: number | undefined,
  lit: Highlight | undefined,
): Spotlight | undefined {
  if (workload !== undefined) return { pod: (pod) => timeline.pods.workload[pod] === workload };
  if (!lit) return undefined;
  return {
    pod: lit.pods.size > 0 ? (pod) => lit.pods.has(pod) : undefined,
    node: (node) => lit.nodes.has(timeline.nodes[node]!.name),
  };
}

function compose(
  timeline: Timeline,
  shown: Shown,
  overlay: OverlayState,
  looking: Looking,
  focus: Focus,
): Omit<GridView, "frame"> {
  return {
    timeline,
    decision: shown.decision,
    explanation: overlay.scoresHidden ? undefined : shown.explanation,
    selectedPod: shown.pod,
    groupBy: shown.groupBy === NO_GROUPS ? null : shown.groupBy,
    zoom: looking.zoom,
    heat: looking.heat,
    pinnedNode: shown.pinnedNode,
    spotlight: spotlightOf(timeline, looking.workload, looking.found ?? shown.highlight) ?? focusLight(timeline, focus),
    showsDaemons: looking.showsDaemons,
    predicting: overlay.scoresHidden,
    ghosts: overlay.ghosts,
    badges: overlay.badges,
  };
}

/** No label has an empty key. */
export const NO_GROUPS = "";

export function useGridView(timeline: Timeline): GridView {
  const shown = useView(useShallow(fromView));
  const overlay = useOverlay();
  const looking = useLooking();
  const focus = useFocus();
  const drifted = useDrifted();
  const frame = useMemo(() => sharedFrame(timeline, shown.position), [timeline, shown.position]);
  return useMemo(
    () => ({ ...compose(timeline, shown, overlay, looking, focus), frame, drifted }),
    [timeline, shown, overlay, looking, focus, frame, drifted],
  );
}

export function currentGridView(): GridView {
  const { timeline } = useRun.getState();
  if (!timeline) throw new Error("Nothing has run yet.");
  const shown = fromView(useView.getState());
  const view = compose(timeline, shown, useOverlay.getState(), useLooking.getState(), useFocus.getState());
  return { ...view, frame: sharedFrame(timeline, shown.position) };
}
