// A pod at rest is a child of its node, so that hover and screen readers see what holds it. It flies in a layer on top.
import { easeCubicIn, easeCubicInOut, easeCubicOut, local, select } from "d3";
import { type Point, translate } from "../geometry.ts";
import { type Mark, PENDING_TRAY, QUEUE } from "../mark.ts";
import { CHIP_LEAD, CHIP_PADDING, chipFontSize } from "../seating.ts";
import { classes, type Layer, label, needsPaint, part } from "./parts.ts";

export interface PodOptions {
  animate: boolean;
  /** The elements of cells and trays, by key. */
  places: ReadonlyMap<string, Element>;
  sky: Layer;
  /** Where a pod that was not drawn before sets off from; undefined lets it fade in where it is. */
  originOf: (mark: Mark) => Point | undefined;
  /** Whether a pod that is no longer drawn has left the cluster, rather than joined a stack. */
  isGone: (mark: Mark) => boolean;
}

const FLIGHT_MS = 400;
const SLIDE_MS = 220;
const LEAVE_MS = 450;
/** Beyond this, motion is noise and costs frames. */
const MOST_MOVING = 200;

const position = local<Point>();
const destination = local<Mark>();
const home = local<Element | undefined>();

function moveTo(element: Element, at: Point): void {
  position.set(element, at);
  element.setAttribute("transform", translate(at));
}

function adopt(parent: Element | null | undefined, element: SVGGElement): void {
  if (!parent || element.parentNode === parent) return;
  const hadFocus = element === element.ownerDocument.activeElement;
  parent.append(element);
  if (hadFocus) element.focus({ preventScroll: true });
}

function paint(element: Element, mark: Mark, isTabStop: boolean): void {
  if (!needsPaint(element, [mark, isTabStop])) return;
  const { kind, key, width, height, look, text, states } = mark;
  const has = (state: string): boolean => states.includes(state);
  const bare = text === "";
  const lead = look ? CHIP_PADDING : 2;
  const scale = bare ? Math.min(1.15, (height - 2) / 11.5) : Math.min(0.95, height / 17);
  select(element)
    .attr("class", classes("mark", kind, bare && "bare", ...states))
    .attr("color", look?.colour ?? null)
    .attr("role", "button")
    .attr("tabindex", isTabStop ? 0 : -1)
    .attr("aria-label", mark.description)
    .attr("data-pod", kind === "pod" && !has("leaving") ? key : null);
  part(element, "title", "hint", {}).textContent = mark.description;
  part(element, "rect", "chip", { width, height, rx: Math.min(6, height / 3.5) });
  const transform = `${translate({ x: bare ? width / 2 : 10, y: height / 2 })} scale(${scale.toFixed(2)})`;
  part(element, "path", "shape", look?.shape ? { d: look.shape, transform } : false);
  label(element, "text", text, { x: look?.shape ? CHIP_LEAD : lead, y: height / 2 }, chipFontSize(height));
  const isStruck = has("terminating") || has("leaving") || has("victim");
  part(
    element,
    "path",
    "strike",
    isStruck && { d: bare ? `M0 ${height}L${width} 0` : `M2 ${height / 2}H${width - 2}` },
  );
  part(element, "path", "alert", has("unready") && { d: `M${width - 1} -4l4.5 8h-9z` });
  part(element, "path", "drift", has("drifted") && { d: `M${width - 1} -4.5l5 5-5 5-5-5z` });
  part(element, "circle", "flag", has("marked") && { cx: 1, cy: 1, r: 3.5 });
}

function fly(element: SVGGElement, from: Point, to: Mark, { sky }: PodOptions): void {
  adopt(sky.node(), element);
  moveTo(element, from);
  // The two easings bend the path, so that pods bound for one row don't cross its other cards.
  const along = (time: number): Point => ({
    x: from.x + (to.x - from.x) * easeCubicOut(easeCubicInOut(time)),
    y: from.y + (to.y - from.y) * easeCubicInOut(time),
  });
  select(element)
    .transition()
    .duration(to.place === QUEUE ? SLIDE_MS : FLIGHT_MS)
    .ease((time) => time)
    .tween("flight", () => (time: number) => moveTo(element, along(time)))
    .on("end", () => adopt(home.get(element), element));
}

function leave(element: SVGGElement, { sky }: PodOptions): void {
  const from = position.get(element) ?? { x: 0, y: 0 };
  adopt(sky.node(), element);
  select(element)
    .classed("mark", false)
    .classed("departed", true)
    .attr("data-pod", null)
    .attr("tabindex", null)
    .attr("aria-hidden", "true")
    .transition()
    .duration(LEAVE_MS)
    .ease(easeCubicIn)
    .attr("transform", translate({ x: from.x + 8, y: from.y - 26 }))
    .attr("opacity", 0)
    .remove();
}

function isBoundFor(element: Element, { x, y, place }: Mark): boolean {
  const bound = destination.get(element);
  return bound?.x === x && bound.y === y && bound.place === place;
}

/** `elements` are the marks that were drawn before, which may have lost their node since. */
export function drawPods(elements: readonly SVGGElement[], marks: readonly Mark[], options: PodOptions): SVGGElement[] {
  const { places, sky, originOf, isGone } = options;
  const before = new Map(elements.map((element) => [destination.get(element)?.key, element]));
  const moving = marks.filter((mark) => {
    const element = before.get(mark.key);
    return !element || !isBoundFor(element, mark);
  });
  const animate = options.animate && moving.length <= MOST_MOVING;
  const tabStop = marks.find(({ place }) => place === PENDING_TRAY);
  const drawn = marks.map((mark) => {
    const known = before.get(mark.key);
    before.delete(mark.key);
    const element = known ?? sky.append("g").node()!;
    paint(select(element).datum(mark).node()!, mark, mark === tabStop);
    home.set(element, places.get(mark.place));
    if (known?.isConnected && isBoundFor(known, mark)) return known;
    // When cards are resized, their pods jump with them.
    const staysPut = known && mark.place !== QUEUE && destination.get(known)?.place === mark.place;
    const from = known ? position.get(known) : originOf(mark);
    destination.set(element, mark);
    if (animate && from && !staysPut) fly(element, from, mark, options);
    else {
      select(element).interrupt();
      moveTo(element, mark);
      adopt(home.get(element), element);
    }
    if (animate && !known) select(element).attr("opacity", 0).transition("fade").duration(SLIDE_MS).attr("opacity", 1);
    return element;
  });
  for (const element of before.values()) {
    const mark = destination.get(element);
    if (animate && before.size <= MOST_MOVING && mark && isGone(mark)) leave(element, options);
    else select(element).interrupt().remove();
  }
  return drawn;
}
