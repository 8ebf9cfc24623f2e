import type { GridCallbacks, Pointed } from "../../grid/view.ts";
import { useOverlay } from "../../store/overlay.ts";
import { selectPod } from "../../store/playback.ts";
import { hoverNode, pinNode } from "../../store/view.ts";
import { zoomTo } from "./state.ts";

function hover(pointed: Pointed | undefined): void {
  const { target, anchor } = pointed ?? {};
  hoverNode(anchor && target?.kind === "node" ? { node: target.name, anchor } : undefined);
  const hoveredGhost = anchor && target?.kind === "ghost" ? { id: target.id, anchor } : undefined;
  if (hoveredGhost || useOverlay.getState().hoveredGhost) useOverlay.setState({ hoveredGhost });
}

function select({ target, anchor }: Pointed): void {
  if (target.kind === "node") pinNode({ node: target.name, anchor });
  else if (target.kind === "pod") selectPod(target.index);
  else hover({ target, anchor });
}

/** Joins a grid of the run on show to the stores. */
export const NODE_CALLBACKS = { onHover: hover, onSelect: select, onZoom: zoomTo } satisfies GridCallbacks;
