// What lies under the nodes and pods: the groups' panels, the two trays and the heat map.
import { plural } from "../../model/phrase.ts";

import { type Box, translate } from "../geometry.ts";
import type { Group } from "../groups.ts";
import { heatPaths, SHADES } from "../heat.ts";
import { PENDING_TRAY, QUEUE } from "../mark.ts";
import { TRAY_FONT_SIZE, trayTitle } from "../marks.ts";
import { usageOf } from "../occupancy.ts";
import { type Cell, nodeNames, type Panel, type Scene } from "../scene.ts";
import { BOLD, clip, formatShare, textWidth } from "../text.ts";
import { assign, classes, type Layer, label, MENU_WIDTH, menuButton, part } from "./parts.ts";

const TITLE_SIZE = 11;

/** A real cluster has too many nodes to add up by eye. */
function requested({ nodes }: Group, { view: { frame }, occupancy }: Scene): string {
  const { cpu, memory } = usageOf(nodes, frame, occupancy);
  return `cpu ${formatShare(cpu)} · mem ${formatShare(memory)}`;
}

function drawPanel(element: Element, panel: Panel, scene: Scene, menus: boolean): void {
  const { group, width, height } = panel;
  const isLit = scene.view.spotlight?.node;
  const y = scene.layout.header / 2 + 0.5;
  const right = width - (menus ? MENU_WIDTH + 10 : 10);
  const count = plural(nodeNames(group, scene).length, "node");
  const hasNodes = group.nodes.length > 0;
  const fits = (text: string): boolean => textWidth(`${group.title}   ${text}`, TITLE_SIZE * BOLD) + 10 <= right;
  const summaries = scene.flows ? [`${count} · ${requested(group, scene)}`, count] : [count];
  assign(element, {
    class: classes("domain", !!isLit && hasNodes && group.nodes.every(isLit) && "lit"),
    transform: translate(panel),
  });
  part(element, "rect", "plate", { width, height, rx: 10 });
  // Where both will not fit, the label's value says more than its name.
  const title = textWidth(group.title, TITLE_SIZE * BOLD) <= right - 8 ? group.title : group.value || group.title;
  label(element, "name", clip(title, right - 8, TITLE_SIZE * BOLD, 0.6), { x: 11, y }, TITLE_SIZE);
  label(element, "count", (hasNodes && summaries.find(fits)) || "", { x: right, y }, TITLE_SIZE);
  menuButton(element, menus && hasNodes ? { x: width - MENU_WIDTH / 2 - 8, y } : undefined, {
    role: "button",
    tabindex: 0,
    "aria-haspopup": "menu",
    "aria-label": `Actions for ${group.title}`,
  });
}

export function drawPanels(layer: Layer, scene: Scene, panels: readonly Panel[], menus: boolean): void {
  layer
    .selectChildren<SVGGElement, Panel>()
    .data(panels, ({ group }) => group.title)
    .join("g")
    .each((panel, at, elements) => drawPanel(elements[at]!, panel, scene, menus));
}

/** Returns each tray's element by its place. */
export function drawTrays(layer: Layer, { queue, pending, occupancy }: Scene): Map<string, Element> {
  const draw = (place: string, box: Box, count: number): [string, Element] => {
    const title = trayTitle(place, count);
    const attributes = {
      class: classes(place, "tray", place === PENDING_TRAY && count > 0 && "waiting"),
      role: "group",
      "aria-label": title,
    };
    const element = part(layer.node()!, "g", place, attributes);
    part(element, "rect", "plate", {
      x: box.x + 0.5,
      y: box.y + 0.5,
      width: box.width - 1,
      height: box.height - 1,
      rx: 8,
    });
    label(element, "name", title, { x: box.x + 11, y: box.y + box.height / 2 }, TRAY_FONT_SIZE);
    return [place, element];
  };
  return new Map([draw(QUEUE, queue, occupancy.queue.length), draw(PENDING_TRAY, pending, occupancy.pending.length)]);
}

export function drawHeat(layer: Layer, scene: Scene, cells: readonly Cell[]): void {
  // By name the base sorts under the shades, and those under the signs.
  const paths = scene.zoom === "heat" ? [...heatPaths(scene, cells)].sort(([a], [b]) => (a < b ? -1 : 1)) : [];
  layer
    .selectChildren<SVGPathElement, [string, string]>()
    .data(paths, ([name]) => name)
    .join("path")
    .attr("class", ([name]) => name)
    .attr("d", ([, data]) => data)
    .attr("fill-opacity", ([name]) => SHADES.find((_, shade) => name.endsWith(`shade-${shade}`)) ?? null);
}
