// Turns pointer and keyboard events on the picture into the grid's callbacks.
import { pointer, select } from "d3";

import { contains, neighbour, type Point } from "./geometry.ts";
import type { Group } from "./groups.ts";
import { type Mark, PENDING_TRAY, QUEUE } from "./mark.ts";
import { type Cell, nodeIn, nodeNames, type Panel, type Scene } from "./scene.ts";
import { type GridCallbacks, type Pointed, type Target, ZOOMS } from "./view.ts";

/** What input needs of the grid. */
export interface Controls {
  scene(): Scene | undefined;
  /** Returns the cell's element, which on the heat map is drawn for the purpose. */
  hover(cell: Cell | undefined): Element | undefined;
  focus(cell: Cell): void;
}

const DIRECTIONS = new Map<string, Point>([
  ["ArrowLeft", { x: -1, y: 0 }],
  ["ArrowRight", { x: 1, y: 0 }],
  ["ArrowUp", { x: 0, y: -1 }],
  ["ArrowDown", { x: 0, y: 1 }],
]);

const ZOOM_STEPS = new Map([
  ["+", 1],
  ["=", 1],
  ["-", -1],
]);

function datumAt<Datum>(element: Element, selector: string): Datum | undefined {
  const holder = element.closest(selector);
  return holder ? select<Element, Datum>(holder).datum() : undefined;
}

function groupTarget(group: Group, scene: Scene): Target {
  return { kind: "group", label: scene.label, value: group.value, nodes: nodeNames(group, scene) };
}

function cellTarget(cell: Cell | undefined, scene: Scene): Target | undefined {
  if (cell?.kind === "node") return { kind: "node", name: cell.node.name };
  if (cell?.kind === "ghost") return { kind: "ghost", id: cell.ghost.id };
  return cell?.kind === "group" ? groupTarget(cell.group, scene) : undefined;
}

function podTarget({ pod }: Mark, { view }: Scene): Target {
  return { kind: "pod", name: view.timeline.pods.name[pod]!, index: pod };
}

function pointedAt(element: Element, scene: Scene): Pointed | undefined {
  const mark = datumAt<Mark>(element, ".mark.pod");
  if (mark) return { target: podTarget(mark, scene), anchor: element.closest(".mark") ?? element };
  const panel = datumAt<Panel>(element, ".domain");
  const target = panel ? groupTarget(panel.group, scene) : cellTarget(datumAt(element, ".cell"), scene);
  const anchor = element.closest(".menu, .cell") ?? element.closest(".domain")?.querySelector(".menu");
  return target && anchor ? { target, anchor } : undefined;
}

function focusMark(holder: Element | null, pick: (marks: Mark[]) => Mark | undefined): boolean {
  const marks = select(holder).selectAll<SVGGElement, Mark>(".mark");
  const picked = pick(marks.data());
  marks
    .filter((mark) => mark === picked)
    .node()
    ?.focus();
  return picked !== undefined;
}

/** Returns a function that stops listening. */
export function listen(svg: SVGSVGElement, controls: Controls, callbacks: GridCallbacks): () => void {
  let reported: Element | undefined;
  let byFinger = false;

  function hover(cell: Cell | undefined, scene: Scene): void {
    const target = cell?.kind === "group" ? undefined : cellTarget(cell, scene);
    const anchor = controls.hover(target && cell);
    if (anchor !== reported) callbacks.onHover?.(target && anchor && { target, anchor });
    reported = anchor;
  }

  function cellUnder(event: MouseEvent, scene: Scene): Cell | undefined {
    const [x, y] = pointer(event, svg);
    const { gap } = scene.layout;
    const onMap = (cell: Cell): boolean =>
      contains({ ...cell, width: cell.width + gap, height: cell.height + gap }, { x, y });
    return datumAt(event.target as Element, ".cell") ?? (scene.zoom === "heat" ? scene.cells.find(onMap) : undefined);
  }

  function elementUnder(event: MouseEvent, scene: Scene): Element {
    const cell = scene.zoom === "heat" ? cellUnder(event, scene) : undefined;
    return (cell && controls.hover(cell)) ?? (event.target as Element);
  }

  function zoomBy(step: number, element: Element, scene: Scene): void {
    const zoom = ZOOMS[ZOOMS.indexOf(scene.zoom) + step];
    if (zoom) callbacks.onZoom?.(zoom, nodeIn(datumAt(element, ".cell"), scene));
  }

  function openMenu(element: Element, scene: Scene): boolean {
    const pointed = pointedAt(element, scene);
    if (!pointed || pointed.target.kind === "ghost" || !callbacks.onMenu) return false;
    hover(undefined, scene);
    callbacks.onMenu(pointed);
    return true;
  }

  function activate(element: Element, scene: Scene): void {
    const mark = datumAt<Mark>(element, ".mark");
    const pointed = pointedAt(element, scene);
    if (element.closest(".menu")) openMenu(element, scene);
    else if (mark?.kind === "daemons") callbacks.onUnfold?.();
    else if (mark?.place === QUEUE || mark?.place === PENDING_TRAY)
      callbacks.onSelect?.({ target: podTarget(mark, scene), anchor: element });
    else if ((mark && mark.kind !== "pod") || pointed?.target.kind === "group") zoomBy(1, element, scene);
    else if (pointed) callbacks.onSelect?.(pointed);
  }

  function pressOnMark(key: string, element: Element, mark: Mark): boolean {
    const direction = DIRECTIONS.get(key);
    const cell = datumAt<Cell>(element, ".cell");
    if (direction) focusMark(element.closest(".cell, .trays"), (marks) => neighbour(mark, marks, direction));
    else if (cell && (key === "Escape" || key === "p")) controls.focus(cell);
    else return false;
    return true;
  }

  function pressOnCell(key: string, element: Element, cell: Cell, scene: Scene): boolean {
    if (key === "p") return focusMark(element, (marks) => marks[0]);
    const cells = scene.cells.filter(({ kind }) => kind !== "removed");
    const direction = DIRECTIONS.get(key);
    const ends = new Map([
      ["Home", cells[0]],
      ["End", cells.at(-1)],
    ]);
    const next = direction ? (neighbour(cell, cells, direction) ?? cell) : ends.get(key);
    if (next) controls.focus(next);
    return next !== undefined;
  }

  function press(key: string, element: Element, scene: Scene): boolean {
    const mark = datumAt<Mark>(element, ".mark");
    const cell = datumAt<Cell>(element, ".cell");
    const step = ZOOM_STEPS.get(key);
    if (key === "m") return openMenu(element, scene);
    if (key === "Enter" || key === " ") activate(element, scene);
    else if (step) zoomBy(step, element, scene);
    else if (mark) return pressOnMark(key, element, mark);
    else return cell !== undefined && pressOnCell(key, element, cell, scene);
    return true;
  }

  function on<Type extends keyof SVGElementEventMap>(
    type: Type,
    handle: (event: SVGElementEventMap[Type], scene: Scene) => void,
  ): void {
    select(svg).on(`${type}.input`, (event: unknown) => {
      const scene = controls.scene();
      if (scene) handle(event as SVGElementEventMap[Type], scene);
    });
  }

  // A finger has no hover: its tap pins the node instead.
  on("pointermove", (event, scene) => event.pointerType === "touch" || hover(cellUnder(event, scene), scene));
  on("pointerleave", (_, scene) => hover(undefined, scene));
  on("focusout", (_, scene) => hover(undefined, scene));
  on("pointerdown", ({ pointerType }) => {
    byFinger = pointerType === "touch";
  });
  on("focusin", ({ target }, scene) => {
    const element = target as Element;
    if (!byFinger || element.matches(":focus-visible")) hover(datumAt(element, ".cell"), scene);
  });
  on("click", (event, scene) => activate(elementUnder(event, scene), scene));
  on("dblclick", (event, scene) => scene.zoom === "heat" && zoomBy(1, elementUnder(event, scene), scene));
  on("contextmenu", (event, scene) => openMenu(elementUnder(event, scene), scene) && event.preventDefault());
  on("keydown", (event, scene) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (press(event.key, event.target as Element, scene)) event.preventDefault();
  });
  return () => void select(svg).on(".input", null);
}
