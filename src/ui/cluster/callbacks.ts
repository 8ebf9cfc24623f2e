import type { GridCallbacks, Pointed } from "../../grid/view.ts";
import { leaveAttention } from "../../store/attention.ts";
import { chooseNode, chooseWorkload } from "../../store/focus.ts";
import { useOverlay } from "../../store/overlay.ts";
import { selectPod } from "../../store/playback.ts";
import { useRun } from "../../store/run.ts";
import { hoverNode, pinNode } from "../../store/view.ts";
import { useLooking, zoomTo } from "./state.ts";

function hover(pointed: Pointed | undefined): void {
  const { target, anchor } = pointed ?? {};
  hoverNode(anchor && target?.kind === "node" ? { node: target.name, anchor } : undefined);
  const hoveredGhost = anchor && target?.kind === "ghost" ? { id: target.id, anchor } : undefined;
  if (hoveredGhost || useOverlay.getState().hoveredGhost) useOverlay.setState({ hoveredGhost });
}

/** A learner who aims at a node may well hit one of its pods. */
function guessHolder(pod: Element): void {
  const anchor = pod.closest("[data-node]");
  const node = anchor?.getAttribute("data-node");
  if (anchor && node) pinNode({ node, anchor });
}

function explainPod(pod: number): void {
  const { timeline } = useRun.getState();
  chooseWorkload(timeline?.workloads[timeline.pods.workload[pod]!]);
  selectPod(pod);
  leaveAttention();
}

function select({ target, anchor }: Pointed): void {
  if (target.kind === "node") chooseNode(target.name);
  if (target.kind === "node") pinNode({ node: target.name, anchor });
  else if (target.kind !== "pod") hover({ target, anchor });
  else if (useOverlay.getState().scoresHidden) guessHolder(anchor);
  else explainPod(target.index);
}

function unfold(): void {
  useLooking.setState({ showsDaemons: true });
}

/** Joins a grid of the run on show to the stores. */
export const NODE_CALLBACKS = {
  onHover: hover,
  onSelect: select,
  onZoom: zoomTo,
  onUnfold: unfold,
} satisfies GridCallbacks;
