// Small pieces that several drawings share.
import type { BaseType, Selection } from "d3";
import { type Point, translate } from "../geometry.ts";

export type Layer<Datum = unknown> = Selection<SVGGElement, Datum, BaseType, unknown>;

type Attributes = Record<string, string | number>;

/** Stroked in a box from -5 to 5, because fonts differ in the symbols that they have. */
const ICONS = {
  winner: "M0-4.8L1.4-1.7L4.8-1.3L2.3 1L3 4.4L0 2.7L-3 4.4L-2.3 1L-4.8-1.3L-1.4-1.7Z",
  tied: "M-3.5-1.7h7M-3.5 1.7h7",
  rejected: "M-3-3l6 6m0-6l-6 6",
  preempted: "M1-5L-3.5 1H0L-1 5L3.5-1H0Z",
  unsampled: "M-3.5 0h7",
  failed: "M0-4.8V0M-2.8-3a4.2 4.2 0 1 0 5.6 0",
  cordoned: "M-4.2 0a4.2 4.2 0 1 0 8.4 0a4.2 4.2 0 1 0-8.4 0M-3 3l6-6",
  tainted: "M0-4.8C2-2 3.5-0.5 3.5 1.2a3.5 3.5 0 0 1-7 0C-3.5-0.5-2-2 0-4.8Z",
  badge: "M-3.5-1h7v5.5h-7ZM-2-1v-1.5a2 2 0 0 1 4 0V-1",
  menu: "M-4 0h0.01M0 0h0.01M4 0h0.01",
};

export type IconName = keyof typeof ICONS;

export const MENU_WIDTH = 20;

/** Setting an attribute to the value that it has would still make the browser lay out all that is under it again. */
export function assign(element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes))
    if (element.getAttribute(name) !== `${value}`) element.setAttribute(name, `${value}`);
}

const partsOf = new WeakMap<Element, Map<string, Element>>();

/**
 * A parent's one child of a name, made or removed as needed. A screenful has thousands of these, and a data join for
 * each would cost more than drawing them.
 */
export function part(parent: Element, tag: string, name: string, attributes: Attributes): Element;
export function part(parent: Element, tag: string, name: string, attributes: Attributes | false): Element | undefined;
export function part(parent: Element, tag: string, name: string, attributes: Attributes | false): Element | undefined {
  const parts = partsOf.get(parent) ?? new Map<string, Element>();
  if (!attributes) {
    parts.get(name)?.remove();
    parts.delete(name);
    return undefined;
  }
  const child = parts.get(name) ?? parent.appendChild(document.createElementNS(parent.namespaceURI, tag));
  partsOf.set(parent, parts.set(name, child));
  assign(child, { class: name, ...attributes });
  return child;
}

/** `y` is the middle of the line. Nothing is drawn for an empty text. */
export function label(
  parent: Element,
  name: string,
  text: string,
  { x, y }: Point,
  fontSize: number,
): Element | undefined {
  const element = part(
    parent,
    "text",
    name,
    text !== "" && { x, y: Math.round(y + fontSize * 0.35), "font-size": fontSize },
  );
  if (element && element.textContent !== text) element.textContent = text;
  return element;
}

export function icon(parent: Element, name: string, shape: IconName | undefined, at: Point): void {
  const attributes = shape && { class: `${name} icon icon-${shape}`, d: ICONS[shape], transform: translate(at) };
  part(parent, "path", name, attributes ?? false);
}

/** `at` is its middle. */
export function menuButton(parent: Element, at: Point | undefined, attributes: Attributes): void {
  const button = part(parent, "g", "menu", at ? { transform: translate(at), ...attributes } : false);
  if (!button) return;
  part(button, "rect", "hit", { x: -MENU_WIDTH / 2, y: -10, width: MENU_WIDTH, height: 20, rx: 4 });
  icon(button, "dots", "menu", { x: 0, y: 0 });
}

const painted = new WeakMap<Element, string>();

/** Whether the element was last painted from other data. Most are as they were, at each step of playing or scrolling. */
export function needsPaint(element: Element, data: unknown): boolean {
  const json = JSON.stringify(data);
  const differs = painted.get(element) !== json;
  painted.set(element, json);
  return differs;
}

export function classes(...names: (string | false)[]): string {
  return names.filter(Boolean).join(" ");
}
