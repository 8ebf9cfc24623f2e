// The grid as a file that needs nothing from the page.
import { create, select } from "d3";
import { label, part } from "./draw/parts.ts";
import { createPicture } from "./draw/picture.ts";
import { translate } from "./geometry.ts";
import { describeScale, heatScale } from "./heat.ts";
import { legendOf } from "./legend.ts";
import { type Scene, sceneOf } from "./scene.ts";
import { clip, textWidth } from "./text.ts";
import type { GridView } from "./view.ts";
import "./grid.css";

const ROOM = { width: 960, height: 400 };
/** Cards that would run on for longer give way to the heat map. */
const TALLEST = 3000;
const LINE = 20;
const INSET = 12;

const PAINT = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
];
const LETTERING = ["font-family", "font-weight", "text-anchor"];
const INTERACTIVE = ["class", "role", "tabindex", "color", "aria-hidden"];

/** Returns the height of the whole picture. */
function drawCaption(svg: SVGSVGElement, { view, zoom, width, height }: Scene, side?: string): number {
  const { timeline, explanation } = view;
  const lines = [side, timeline.title, explanation && `The decision for ${explanation.pod}`];
  const caption = [...lines, zoom === "heat" && describeScale(heatScale(view))].filter(Boolean).join(" · ");
  const at = { x: INSET, y: height + 6 };
  for (const { name, look } of zoom === "heat" || zoom === "groups" ? [] : legendOf(timeline)) {
    const entryWidth = textWidth(name, 11) + 28;
    if (at.x + entryWidth > width) Object.assign(at, { x: INSET, y: at.y + LINE });
    const entry = select(svg).append("g").attr("transform", translate(at)).attr("color", look.colour).node()!;
    part(entry, "path", "shape", { d: look.shape, transform: translate({ x: 5, y: 0 }) });
    label(entry, "text", name, { x: 14, y: 0 }, 11);
    at.x += entryWidth;
  }
  if (at.x > INSET) at.y += LINE;
  label(svg, "note", clip(caption, width - 2 * INSET, 11), { x: INSET, y: at.y }, 11);
  return at.y + (caption ? LINE : 0);
}

/** Writes what the style sheet does to each element into its attributes. */
function freeze(svg: SVGSVGElement): void {
  const elements = [svg, ...svg.querySelectorAll("*")];
  const styles = elements.map((element) => {
    const style = getComputedStyle(element);
    const isShape = !["svg", "g", "title"].includes(element.tagName);
    const names = ["opacity", ...(isShape ? PAINT : []), ...(element.tagName === "text" ? LETTERING : [])];
    return names.map((name) => [name, style.getPropertyValue(name)] as const);
  });
  elements.forEach((element, at) => {
    for (const [name, value] of styles[at]!) if (value !== "1") element.setAttribute(name, value);
    for (const name of INTERACTIVE) element.removeAttribute(name);
  });
}

/** XML allows hardly any control character, and a terminal's escape sequence means nothing here. */
const NOT_TEXT = /\p{Cc}\[[\d;?]*[A-Za-z]|[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu;

/** One picture, or one side of a comparison. */
export interface Side {
  view: GridView;
  title?: string;
}

/** Each side's whole cluster, whatever is scrolled into view, one below the other, in the page's present theme. */
export function exportSvg(sides: readonly Side[]): string {
  const svg = create("svg").node()!;
  const size = { width: 0, height: 0 };
  const isTall = sides.some(({ view }) => sceneOf(view, ROOM).height > TALLEST);
  for (const { view, title } of sides) {
    const scene = sceneOf(isTall ? { ...view, zoom: "heat" } : view, ROOM);
    const own = sides.length > 1 ? select(svg).append("svg").node()! : svg;
    createPicture(own).draw(scene, { top: 0, bottom: scene.height, animate: false, menus: false });
    const height = drawCaption(own, scene, title);
    if (own !== svg) select(own).attr("y", size.height).attr("width", scene.width).attr("height", height);
    Object.assign(size, { width: Math.max(size.width, scene.width), height: size.height + height });
  }
  const ground = select(svg).insert("rect", ":first-child").attr("fill", "var(--surface-sunken)");
  for (const element of [ground.node()!, svg]) select(element).attr("width", size.width).attr("height", size.height);
  svg.setAttribute("viewBox", `0 0 ${size.width} ${size.height}`);
  // Only an element in the document has computed styles.
  document.body.append(svg);
  freeze(svg);
  svg.remove();
  return new XMLSerializer().serializeToString(svg).replace(NOT_TEXT, "");
}

/** At twice the size, for sharp screens. */
export async function exportPng(sides: readonly Side[]): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(exportSvg(sides))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * 2, image.height * 2);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: "image/png" });
}
