import { select } from "d3";
import { cardOf } from "../cards.ts";
import { translate } from "../geometry.ts";
import type { Cell, Scene } from "../scene.ts";
import { drawCard, drawRing } from "./card.ts";
import { classes, type Layer, needsPaint, part } from "./parts.ts";

export interface CellOptions {
  animate: boolean;
  menus: boolean;
  /** The key of the cell that Tab reaches; arrows reach the others. */
  tabStop: string | undefined;
}

/** Up to this many, Tab visits every one. */
const MOST_TAB_STOPS = 12;
const FADE_MS = 400;

/** Returns each cell's element by key. A cell has no transform of its own, so its pods keep the grid's coordinates. */
export function drawCells(
  layer: Layer,
  scene: Scene,
  cells: readonly Cell[],
  options: CellOptions,
): Map<string, Element> {
  const { animate, menus, tabStop } = options;
  const elements = new Map<string, Element>();
  const drawn = layer.selectChildren<SVGGElement, Cell>(".cell").data(cells, ({ key }) => key);
  drawn.exit().remove();
  const entered = drawn.enter().append("g");
  if (animate) entered.attr("opacity", 0).transition().duration(FADE_MS).attr("opacity", 1);
  entered.merge(drawn).each((cell, at, all) => {
    const element = all[at]!;
    const card = cardOf(cell, scene);
    const isTabStop = cell.key === tabStop || scene.cells.length <= MOST_TAB_STOPS;
    elements.set(cell.key, element);
    if (!needsPaint(element, [card, cell.x, cell.y, cell.width, cell.height, isTabStop])) return;
    select(element)
      .attr("class", classes("cell", cell.kind, ...card.states))
      .attr("role", cell.kind === "group" ? "button" : "group")
      .attr("aria-label", card.description)
      .attr("tabindex", cell.kind === "removed" ? null : Number(isTabStop) - 1)
      .attr("data-node", cell.kind === "node" ? cell.node.name : null)
      .attr("data-ghost", cell.kind === "ghost" ? cell.ghost.id : null);
    const face = part(element, "g", "face", { transform: translate(cell), "aria-hidden": "true" });
    if (scene.zoom === "heat") drawRing(face, card, cell);
    else drawCard(face, card, cell, scene.anatomy, menus && (cell.kind === "node" || cell.kind === "group"));
  });
  return elements;
}
