// Turns a view into positioned cells. Nothing here depends on scrolling or touches the DOM.

import { ensure } from "../model/collections.ts";
import { eventCount } from "../model/events.ts";
import { jointSurvey, type Survey, surveyOf } from "../model/survey.ts";
import type { NodeState, Timeline } from "../model/timeline.ts";
import type { Ghost } from "../store/overlay.ts";
import { type Anatomy, anatomyOf, MACHINE_HEIGHT } from "./anatomy.ts";
import { backgroundOf } from "./emphasis.ts";
import type { Box, Size } from "./geometry.ts";
import { type Group, groupingLabel, groupNodes } from "./groups.ts";
import { type CellRange, cellBox, type Layout, layoutCards, layoutHeat } from "./layout.ts";
import { machineLine } from "./machine-line.ts";
import { type Occupancy, occupancyOf } from "./occupancy.ts";
import { placesOf } from "./replacements.ts";
import { labelledChip } from "./seating.ts";
import { type NodeLabel, verdictsOf } from "./verdict.ts";
import type { GridView, Zoom } from "./view.ts";

interface CellBase extends Box {
  /** Unique in a scene, and the same across edits. */
  key: string;
}

export interface NodeCell extends CellBase {
  kind: "node";
  index: number;
  node: NodeState;
  verdict: NodeLabel | undefined;
}

export type Cell =
  | NodeCell
  /** Where a node was, so that the others stay put and the shrinking shows. */
  | (CellBase & { kind: "removed"; name: string })
  | (CellBase & { kind: "ghost"; ghost: Ghost })
  | (CellBase & { kind: "group"; group: Group });

export interface Panel extends Box {
  group: Group;
}

export interface Scene extends Size {
  view: GridView;
  zoom: Zoom;
  label: string | null;
  survey: Survey;
  /** Pods are set like words, as suits a real cluster, instead of in seats of one size. */
  flows: boolean;
  occupancy: Occupancy;
  verdicts: ReadonlyMap<string, NodeLabel>;
  layout: Layout;
  anatomy: Anatomy;
  panels: Panel[];
  cells: Cell[];
  /** A cluster in which nothing happens has none. */
  hasTrays: boolean;
  queue: Box;
  pending: Box;
}

const MARGIN = 8;
const TRAY_HEIGHT = 30;
/** The band at the top that holds the trays, and stays in view. */
export const BAND_HEIGHT = TRAY_HEIGHT + 7;
/** A larger cluster opens as a heat map. */
export const MOST_CARDS = 60;
const NODE_CARDS: CellRange = {
  smallest: { width: 106, height: 60 },
  largest: { width: 400, height: 200 },
};
/** Nobody takes in hundreds of cards at a glance, so they may as well be easy to read. */
const ROOMY_CARDS: CellRange = { ...NODE_CARDS, smallest: { width: 168, height: 72 } };
const GROUP_CARDS: CellRange = {
  smallest: { width: 240, height: 92 },
  largest: { width: 256, height: 112 },
};

export function zoomOf({ zoom, timeline }: Pick<GridView, "zoom" | "timeline">): Zoom {
  return zoom ?? (timeline.nodes.length <= MOST_CARDS ? "nodes" : "heat");
}

function nodeKey(name: string): string {
  return `node/${name}`;
}

/** Cards with room to name every pod of the fullest node. */
function podCards({ peak, longestName }: Survey, room: Size): CellRange {
  const chip = labelledChip("name", longestName);
  const across = chip.width + chip.gap;
  const mostColumns = Math.max(1, Math.floor((room.width - 32) / across));
  const columns = Math.min(mostColumns, Math.max(Math.ceil(200 / across), Math.ceil(peak / 10)));
  const height = 64 + Math.min(60, Math.max(2, Math.ceil(peak / columns))) * (chip.height + chip.gap);
  return { smallest: { width: columns * across + 18, height }, largest: { width: room.width, height } };
}

/** What is on the cards, which decides their size. */
interface Content {
  titled: boolean;
  flows: boolean;
  machines: boolean;
}

/** Cards as wide as three names, and tall enough for those of the fullest node. */
function flowCards({ peak }: Survey, room: Size): CellRange {
  const height = 64 + Math.min(60, Math.max(2, Math.ceil(peak / 2.5))) * 20;
  return { smallest: { width: 260, height }, largest: { width: room.width, height } };
}

function cardRange(zoom: Zoom, { flows, machines }: Content, survey: Survey, room: Size): CellRange {
  const nodeCards = survey.nodeArrival.length > MOST_CARDS ? ROOMY_CARDS : NODE_CARDS;
  const range = zoom === "pods" ? (flows ? flowCards : podCards)(survey, room) : nodeCards;
  const taller = ({ width, height }: Size): Size => ({ width, height: height + (machines ? MACHINE_HEIGHT : 0) });
  return { smallest: taller(range.smallest), largest: taller(range.largest) };
}

function arrange(zoom: Zoom, sizes: number[], content: Content, survey: Survey, room: Size): Layout {
  const frame = content.titled ? { padding: 5, header: 23 } : { padding: 0, header: 0 };
  if (zoom === "heat") return layoutHeat(sizes, room, frame);
  if (zoom === "groups") return layoutCards([sizes.length], room, GROUP_CARDS, { gap: 8, padding: 0, header: 0 });
  return layoutCards(sizes, room, cardRange(zoom, content, survey, room), { gap: 5, ...frame });
}

// Packing is a search, and playback asks for the same answer on every frame.
const layouts = new WeakMap<Survey, { asked: string; layout: Layout }>();

function layoutFor(zoom: Zoom, sizes: number[], content: Content, survey: Survey, room: Size): Layout {
  const asked = [zoom, Object.values(content), room.width, room.height, sizes].join();
  const known = layouts.get(survey);
  const layout = known?.asked === asked ? known.layout : arrange(zoom, sizes, content, survey, room);
  layouts.set(survey, { asked, layout });
  return layout;
}

const machineLines = new WeakMap<Timeline, boolean>();

function hasMachines(timeline: Timeline): boolean {
  return ensure(machineLines, timeline, () => timeline.nodes.some((node) => machineLine(timeline, node)));
}

function trays(width: number, everPending: boolean, { queue }: Occupancy): Pick<Scene, "queue" | "pending"> {
  const inner = width - 2 * MARGIN;
  const shared = queue.length === 0 && inner < 600 ? 76 : Math.round(inner * 0.42);
  const queueWidth = everPending ? shared : inner - 96;
  const row = { y: 3, height: TRAY_HEIGHT };
  return {
    queue: { ...row, x: MARGIN, width: queueWidth },
    pending: { ...row, x: MARGIN + queueWidth + 8, width: inner - queueWidth - 8 },
  };
}

export function sceneOf(view: GridView, { width, height }: Size): Scene {
  const { timeline, frame } = view;
  const zoom = zoomOf(view);
  const label = groupingLabel(timeline, view.groupBy);
  const groups = groupNodes(timeline, label, view.ghosts);
  const survey = view.beside ? jointSurvey(timeline, view.beside) : surveyOf(timeline);
  const occupancy = occupancyOf(timeline, frame);
  const verdicts = verdictsOf(view.explanation);
  const hasArrived = (node: number): boolean => survey.nodeArrival[node]! < frame.position;
  const places = groups.map(({ nodes }) => placesOf(timeline, nodes, nodes.filter(hasArrived), frame.position));
  const sizes = places.map(({ nodes, room }, at) => Math.max(room, nodes.length + groups[at]!.ghosts.length));
  const runs = view.beside ? [timeline, view.beside] : [timeline];
  const hasTrays = runs.some((run) => eventCount(run) > 0);
  const top = (hasTrays ? BAND_HEIGHT : 0) + 4;
  const room = { width: width - 2 * MARGIN, height: height - top - MARGIN };
  const flows = runs.some((run) => backgroundOf(run).any);
  const machines = zoom !== "groups" && runs.some(hasMachines);
  const layout = layoutFor(zoom, sizes, { titled: label !== null, flows, machines }, survey, room);
  const blocks = layout.blocks.map((block) => ({ ...block, x: block.x + MARGIN, y: block.y + top }));

  const nodeCell = (index: number, box: Box): Cell => {
    const node = frame.nodes[index];
    const { name } = timeline.nodes[index]!;
    if (!node) return { kind: "removed", key: `removed/${index}`, name, ...box };
    return { kind: "node", key: nodeKey(name), index, node, verdict: verdicts.get(name), ...box };
  };
  const cellsOf = (group: Group, at: number): Cell[] => {
    if (zoom === "groups")
      return [{ kind: "group", key: `group/${group.title}`, group, ...cellBox(layout, blocks[0]!, at) }];
    const boxAt = (slot: number): Box => cellBox(layout, blocks[at]!, slot);
    const nodes = places[at]!.nodes.map((index, slot) => nodeCell(index, boxAt(slot)));
    const ghosts = group.ghosts.map(
      (ghost, slot): Cell => ({ kind: "ghost", key: `ghost/${ghost.id}`, ghost, ...boxAt(nodes.length + slot) }),
    );
    return nodes.concat(ghosts);
  };

  return {
    view,
    zoom,
    label,
    survey,
    flows,
    occupancy,
    verdicts,
    layout,
    anatomy: anatomyOf(layout.cell, machines),
    panels: label === null || zoom === "groups" ? [] : groups.map((group, at) => ({ ...blocks[at]!, group })),
    cells: groups.flatMap(cellsOf),
    hasTrays,
    ...trays(width, view.predicting ? occupancy.pending.length > 0 : survey.everPending, occupancy),
    width,
    height: top + layout.height + MARGIN,
  };
}

/** With its trays at the top of what is in view. */
export function scrolledTo(top: number, scene: Scene): Scene {
  const lowered = (tray: Box): Box => ({ ...tray, y: tray.y + top });
  return top === 0 ? scene : { ...scene, queue: lowered(scene.queue), pending: lowered(scene.pending) };
}

/** The name of the node that a cell shows, or of the first in its group. */
export function nodeIn(cell: Cell | undefined, scene: Scene): string | undefined {
  if (cell?.kind === "group") return nodeNames(cell.group, scene)[0];
  return cell?.kind === "node" ? cell.node.name : undefined;
}

export function cellHolding(name: string, { view, cells }: Scene): Cell | undefined {
  const index = view.frame.nodes.findIndex((node) => node?.name === name);
  return cells.find((cell) => (cell.kind === "group" ? cell.group.nodes.includes(index) : cell.key === nodeKey(name)));
}

/** Of those in the group that exist in the frame. */
export function nodeNames({ nodes }: Group, { view }: Scene): string[] {
  return nodes.flatMap((node) => view.frame.nodes[node]?.name ?? []);
}
