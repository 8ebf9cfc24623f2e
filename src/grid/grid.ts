import { select } from "d3";
import { createPicture } from "./draw/picture.ts";
import { listen } from "./input.ts";
import { type Cell, type Scene, sceneOf } from "./scene.ts";
import type { GridCallbacks, GridView } from "./view.ts";
import "./grid.css";

export interface Grid {
  update(view: GridView): void;
  /** Scrolls to a node, or to the group that stands for it. */
  reveal(node: string): void;
  destroy(): void;
}

/** Draws into an empty `svg`, sized to fit `scroller`, the element that holds and scrolls it. */
export function createGrid(svg: SVGSVGElement, scroller: HTMLElement, callbacks: GridCallbacks = {}): Grid {
  const picture = createPicture(svg);
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let view: GridView | undefined;
  let scene: Scene | undefined;
  let elements: ReadonlyMap<string, Element> = new Map();
  let cursor: string | undefined;
  let hovered: string | undefined;
  let drawing = false;

  function draw(animate: boolean): void {
    if (!scene) return;
    const top = scroller.scrollTop;
    const menus = callbacks.onMenu !== undefined;
    drawing = true;
    elements = picture.draw(scene, { top, bottom: top + scroller.clientHeight, animate, menus, cursor, hovered });
    drawing = false;
    if (hovered && !elements.has(hovered)) {
      hovered = undefined;
      callbacks.onHover?.(undefined);
    }
  }

  function render(animate: boolean): void {
    if (!view || scroller.clientWidth === 0) return;
    const hadFocus = svg.contains(document.activeElement);
    const focused = hadFocus ? nodeIn(cursor) : undefined;
    scene = sceneOf(view, { width: scroller.clientWidth, height: scroller.clientHeight });
    draw(animate && !reducedMotion.matches);
    if (!hadFocus || svg.contains(document.activeElement)) return;
    const heir = cellHolding(focused) ?? scene.cells.find(({ kind }) => kind !== "removed");
    if (heir) focus(heir);
  }

  /** The name of the node that a cell shows, or of the first in its group. */
  function nodeIn(key: string | undefined): string | undefined {
    const cell = scene?.cells.find((candidate) => candidate.key === key);
    if (cell?.kind === "group") return scene?.view.timeline.nodes[cell.group.nodes[0] ?? -1]?.name;
    return cell?.kind === "node" ? cell.node.name : undefined;
  }

  function cellHolding(name: string | undefined): Cell | undefined {
    const index = view?.frame.nodes.findIndex((node) => node !== undefined && node.name === name) ?? -1;
    return scene?.cells.find((cell) =>
      cell.kind === "group" ? cell.group.nodes.includes(index) : cell.kind === "node" && cell.index === index,
    );
  }

  function scrollTo(cell: Cell): void {
    const { scrollTop, clientHeight } = scroller;
    const isInView = cell.y >= scrollTop && cell.y + cell.height <= scrollTop + clientHeight;
    if (!isInView) scroller.scrollTop = cell.y - Math.max(8, (clientHeight - cell.height) / 2);
    cursor = cell.key;
    draw(false);
  }

  function focus(cell: Cell): void {
    scrollTo(cell);
    (elements.get(cell.key) as SVGElement | undefined)?.focus({ preventScroll: true });
  }

  function hover(cell: Cell | undefined): Element | undefined {
    hovered = cell?.key;
    if (hovered && !elements.has(hovered)) draw(false);
    return hovered === undefined ? undefined : elements.get(hovered);
  }

  // Removing a focused element fires events in the middle of a drawing, which must not start another.
  const stopListening = listen(svg, { scene: () => (drawing ? undefined : scene), hover, focus }, callbacks);
  const resizes = new ResizeObserver(() => render(false));
  resizes.observe(scroller);
  select(scroller).on("scroll.grid", () => draw(false));
  select(svg).on("focusin.grid", ({ target }: FocusEvent) => {
    cursor = [...elements].find(([, element]) => element.contains(target as Node))?.[0] ?? cursor;
  });

  return {
    update(next: GridView): void {
      const isSameArrangement = view?.groupBy === next.groupBy;
      view = next;
      render(isSameArrangement);
    },
    reveal(node: string): void {
      const cell = cellHolding(node);
      if (cell) scrollTo(cell);
    },
    destroy(): void {
      resizes.disconnect();
      stopListening();
      select(scroller).on(".grid", null);
      select(svg).on(".grid", null);
      picture.clear();
    },
  };
}
