import { select } from "d3";
import type { Timeline } from "../model/timeline.ts";
import { assign } from "./draw/parts.ts";
import { createPicture } from "./draw/picture.ts";
import type { Size } from "./geometry.ts";
import { listen } from "./input.ts";
import { occupancyOf } from "./occupancy.ts";
import { BAND_HEIGHT, type Cell, cellHolding, nodeIn, type Scene, sceneOf } from "./scene.ts";
import type { GridCallbacks, GridView } from "./view.ts";
import "./grid.css";

/** A new run with more is counted, laid out and drawn in a frame each, so that none of these holds up the page. */
const MOST_PODS_AT_ONCE = 20_000;

/** Both calls take effect together at the next frame, in a task of their own. */
export interface Grid {
  update(view: GridView): void;
  /** Scrolls to a node, or to the group that stands for it. */
  reveal(node: string): void;
  destroy(): void;
}

/** Draws into an empty `root`, sized to fit `scroller`, the element that holds and scrolls it. */
export function createGrid(root: HTMLElement, scroller: HTMLElement, callbacks: GridCallbacks = {}): Grid {
  const band = select(root).append("svg").attr("class", "band").attr("role", "none").node()!;
  const svg = select(root).append("svg").attr("role", "none").node()!;
  const picture = createPicture(svg, band);
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  let view: GridView | undefined;
  let scene: Scene | undefined;
  let elements: ReadonlyMap<string, Element> = new Map();
  /** The keys of the cells that the keyboard and the pointer are on. */
  let cursor: string | undefined;
  let hovered: string | undefined;
  let toReveal: string | undefined;
  let drawing = false;
  let counted: Timeline | undefined;
  let laidOut: Timeline | undefined;
  let isOutdated = false;
  let request = 0;

  function draw(animate: boolean): void {
    if (!scene) return;
    const top = scroller.scrollTop;
    const menus = callbacks.onMenu !== undefined;
    drawing = true;
    const bottom = top + scroller.clientHeight;
    elements = picture.draw(scene, { top, bottom, animate, menus, cursor, hovered, onUnfinished: drawSoon });
    drawing = false;
    if (hovered && !elements.has(hovered)) {
      hovered = undefined;
      callbacks.onHover?.(undefined);
    }
  }

  /** False if it was in view already. */
  function scrollTo(cell: Cell): boolean {
    const { scrollTop, clientHeight } = scroller;
    const isInView = cell.y >= scrollTop + BAND_HEIGHT && cell.y + cell.height <= scrollTop + clientHeight;
    if (!isInView)
      scroller.scrollTop = cell.y - Math.max(BAND_HEIGHT + 4, (clientHeight + BAND_HEIGHT - cell.height) / 2);
    return !isInView;
  }

  function focusCursor(): void {
    const element = elements.get(cursor ?? "") ?? svg.querySelector('.cell[tabindex="0"]');
    (element as SVGElement | null)?.focus({ preventScroll: true });
  }

  /** Does the next piece of the work that a large run needs before it is drawn. False when none was left. */
  function prepare(next: GridView, size: Size): boolean {
    const { timeline, frame } = next;
    if (timeline === laidOut || timeline.pods.name.length <= MOST_PODS_AT_ONCE) return false;
    if (timeline === counted) {
      sceneOf(next, size);
      laidOut = timeline;
    } else {
      occupancyOf(timeline, frame);
      counted = timeline;
    }
    return true;
  }

  function render(): void {
    const size = { width: scroller.clientWidth, height: scroller.clientHeight };
    if (!view || size.width === 0) return;
    if (prepare(view, size)) {
      drawSoon();
      return;
    }
    isOutdated = false;
    const before = scene;
    const hadFocus = root.contains(document.activeElement);
    const topmost = before?.cells.find(({ y }) => y >= scroller.scrollTop + BAND_HEIGHT);
    scene = sceneOf(view, size);
    root.style.setProperty("--band-height", `${scene.hasTrays ? BAND_HEIGHT : 0}px`);
    const isRearranged = before?.zoom !== scene.zoom || before.label !== scene.label || before.width !== scene.width;
    const wanted = toReveal ?? (before && isRearranged && scroller.scrollTop > 0 ? nodeIn(topmost, before) : undefined);
    const cell = wanted === undefined ? undefined : cellHolding(wanted, scene);
    toReveal = undefined;
    // The height comes first, so that there is room to scroll before anything is drawn.
    assign(svg, { height: scene.height });
    const hasMoved = (cell !== undefined && scrollTo(cell)) || isRearranged;
    if (cell && hasMoved && before) cursor = cell.key;
    draw(!hasMoved && !reducedMotion.matches);
    if (hadFocus && !root.contains(document.activeElement)) focusCursor();
  }

  function drawSoon(): void {
    cancelAnimationFrame(request);
    request = requestAnimationFrame(() => (isOutdated ? render() : draw(false)));
  }

  function renderSoon(): void {
    isOutdated = true;
    drawSoon();
  }

  function focus(cell: Cell): void {
    scrollTo(cell);
    cursor = cell.key;
    draw(false);
    focusCursor();
  }

  function hover(cell: Cell | undefined): Element | undefined {
    hovered = cell?.key;
    if (hovered && !elements.has(hovered)) draw(false);
    return elements.get(hovered ?? "");
  }

  // Removing a focused element fires events in the middle of a drawing, which must not start another.
  const controls = { scene: () => (drawing ? undefined : scene), hover, focus };
  const stops = [band, svg].map((part) => listen(part, controls, callbacks));
  const resizes = new ResizeObserver(renderSoon);
  resizes.observe(scroller);
  select(scroller).on("scroll.grid", drawSoon);
  select(svg).on("focusin.grid", ({ target }: FocusEvent) => {
    cursor = [...elements].find(([, element]) => element.contains(target as Node))?.[0] ?? cursor;
  });

  return {
    update(next: GridView): void {
      view = next;
      renderSoon();
    },
    reveal(node: string): void {
      toReveal = node;
      renderSoon();
    },
    destroy(): void {
      cancelAnimationFrame(request);
      resizes.disconnect();
      for (const stop of stops) stop();
      select(scroller).on(".grid", null);
      picture.clear();
      root.replaceChildren();
    },
  };
}
