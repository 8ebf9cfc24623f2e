import { type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { createGrid, type Grid } from "../../grid/grid.ts";
import type { GridCallbacks, GridView } from "../../grid/view.ts";
import "./cluster.css";

interface GridPictureProps {
  /** For screen readers: "Cluster", "Before". */
  label: string;
  view: GridView;
  /** New callbacks draw the grid afresh, so keep them the same. */
  callbacks?: GridCallbacks;
  /** Scrolls to the node each time that it is a new object. */
  reveal?: { node: string };
}

/** Draws a view, and reads no store. It fills its parent and scrolls inside. */
export function GridPicture({ label, view, callbacks, reveal }: GridPictureProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const root = useRef<HTMLDivElement>(null);
  const [grid, setGrid] = useState<Grid>();
  const keys = useId();

  useLayoutEffect(() => {
    if (!root.current || !scroller.current) return;
    const made = createGrid(root.current, scroller.current, callbacks);
    setGrid(made);
    return made.destroy;
  }, [callbacks]);
  useLayoutEffect(() => grid?.update(view), [grid, view]);
  useLayoutEffect(() => reveal && grid?.reveal(reveal.node), [grid, reveal]);

  return (
    <div ref={scroller} className="cluster-picture">
      <div ref={root} role="application" aria-label={label} aria-describedby={keys} />
      <p id={keys} hidden>
        Arrow keys move between nodes. Enter pins a node's scores, P goes to its pods and M opens its menu.
      </p>
    </div>
  );
}
