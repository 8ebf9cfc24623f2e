// Draws the part of a scene that is in view, and remembers what it drew so that the next one can move from it.
import { select, selectAll } from "d3";
import { GONE } from "../../model/frame.ts";
import { type Box, translate } from "../geometry.ts";
import { type Mark, QUEUE } from "../mark.ts";
import { marksOf, type Seats } from "../marks.ts";
import { type Cell, MOST_CARDS, type Scene, scrolledTo } from "../scene.ts";
import { drawHeat, drawPanels, drawTrays } from "./backdrop.ts";
import { drawCells } from "./cells.ts";
import { assign, type Layer } from "./parts.ts";
import { drawPods } from "./pods.ts";
// It adds methods to selections, a side effect that bundling drops when it comes through "d3".
import "d3-transition";

export interface DrawOptions {
  /** The range of y that is in view. */
  top: number;
  bottom: number;
  animate: boolean;
  menus: boolean;
  /** The keys of the cells that the keyboard and the pointer are on. */
  cursor?: string;
  hovered?: string;
  /** Lets a large cluster's cards be drawn a few at a time. It is called if some are left for another drawing. */
  onUnfinished?: () => void;
}

export interface Picture {
  /** Returns the elements of the cells, by key. */
  draw(scene: Scene, options: DrawOptions): ReadonlyMap<string, Element>;
  clear(): void;
}

const OVERSCAN = 60;
/** On a larger heat map only the nodes that stand out are elements. */
const MOST_RINGS = 250;

const MOST_NEW_CARDS = 5;

function standsOut(cell: Cell, { view }: Scene): boolean {
  if (cell.kind !== "node") return cell.kind === "ghost";
  return cell.node.name === view.pinnedNode || cell.verdict?.kind === "winner" || cell.verdict?.kind === "preempted";
}

/** Tells whether a pod drawn for an earlier scene has left the cluster by this one. */
function goneFrom({ view: { timeline, frame } }: Scene, earlier: Scene | undefined): (mark: Mark) => boolean {
  return ({ kind, key, pod, place }) => {
    if (kind !== "pod" || place === QUEUE) return false;
    const now = earlier?.view.timeline === timeline ? pod : timeline.pods.name.lastIndexOf(key);
    return now < 0 || frame.podNode[now] === GONE;
  };
}

/** `band`, which does not scroll, takes the trays and the pods in flight. */
export function createPicture(svg: SVGSVGElement, band = svg): Picture {
  const roots = selectAll([svg, band]).classed("grid", true);
  const layer = (name: string, root = svg): Layer => select(root).append("g").attr("class", name);
  const trays = layer("trays", band);
  const panels = layer("domains");
  const heat = layer("heat");
  const cells = layer("cells");
  const sky = layer("sky", band);
  let last: Scene | undefined;
  let seats: Seats = new Map();
  let pods: SVGGElement[] = [];
  let elements = new Map<string, Element>();
  let mapped = "";

  function draw(
    scene: Scene,
    { top, bottom, menus, cursor, hovered, onUnfinished, ...options }: DrawOptions,
  ): Map<string, Element> {
    const { zoom, width, height } = scene;
    const animate = options.animate && last?.zoom === zoom;
    const inView = (box: Box): boolean => box.y + box.height > top - OVERSCAN && box.y < bottom + OVERSCAN;
    const visible = scene.cells.filter(inView);
    const tabStop = (scene.cells.find(({ key }) => key === cursor) ?? visible.find(({ kind }) => kind !== "removed"))
      ?.key;
    const hasElement = (cell: Cell): boolean =>
      zoom !== "heat" || scene.cells.length <= MOST_RINGS || cell.key === hovered || standsOut(cell, scene);
    const wanted = scene.cells.filter((cell) => cell.key === tabStop || (inView(cell) && hasElement(cell)));
    const isNew = ({ key }: Cell): boolean => key !== tabStop && !(last?.zoom === zoom && elements.has(key));
    const isPaced = onUnfinished && zoom !== "heat" && scene.cells.length > MOST_CARDS;
    // A new zoom's layout has already taken much of this frame.
    const mostNew = last?.zoom === zoom ? MOST_NEW_CARDS : 1;
    const postponed = new Set(isPaced ? wanted.filter(isNew).slice(mostNew) : []);
    const drawn = wanted.filter((cell) => !postponed.has(cell));
    if (postponed.size > 0) onUnfinished?.();

    assign(svg, { width, height, "data-zoom": zoom });
    trays.attr("display", scene.hasTrays ? null : "none");
    if (last?.zoom !== zoom) cells.selectChildren().remove();
    if (scene !== last || mapped !== `${top} ${bottom}`) {
      drawPanels(panels, scene, scene.panels.filter(inView), menus);
      drawHeat(heat, scene, visible);
    }
    elements = drawCells(cells, scene, drawn, { animate: animate && zoom !== "heat", menus, tabStop });
    // The band is drawn in the picture's coordinates, so that a pod can fly from one to the other.
    const scrolled = scrolledTo(top, scene);
    for (const held of [trays, sky]) held.attr("transform", top === 0 ? null : translate({ x: 0, y: -top }));
    const seated = marksOf(scrolled, zoom === "heat" ? [] : drawn.filter((cell) => cell.kind === "node"), seats);
    const head = { x: scrolled.queue.x + 60, y: scrolled.queue.y + 5 };
    pods = drawPods(pods, seated.marks, {
      animate,
      places: new Map([...elements, ...drawTrays(trays, scrolled)]),
      sky,
      originOf: ({ kind, place }) => (kind === "pod" && place !== QUEUE ? head : undefined),
      isGone: goneFrom(scene, last),
    });
    seats = seated.seats;
    last = scene;
    mapped = `${top} ${bottom}`;
    return elements;
  }

  function clear(): void {
    roots.selectAll("*").interrupt();
    roots.selectChildren().remove();
  }

  return { draw, clear };
}
