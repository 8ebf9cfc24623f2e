// The heat map as a dozen paths, one for each shade or sign, which the browser paints as fast as a canvas.
import type { Timeline } from "../model/timeline.ts";
import { backgroundOf } from "./emphasis.ts";
import type { Box } from "./geometry.ts";
import { catchesLight, nodeShare } from "./occupancy.ts";
import type { Cell, Scene } from "./scene.ts";
import type { GridView, HeatMetric } from "./view.ts";

/** The opacity of each shade. */
export const SHADES = [0.24, 0.38, 0.52, 0.67, 0.83, 1];

export interface HeatScale {
  metric: HeatMetric;
  /** The values of the palest and the darkest shade. */
  low: number;
  high: number;
}

/** Scores need a decision, so without one the map shows CPU. */
export function heatScale({ heat = "score", explanation }: Pick<GridView, "heat" | "explanation">): HeatScale {
  if (heat !== "score" || !explanation) return { metric: heat === "score" ? "cpu" : heat, low: 0, high: 1 };
  const totals = explanation.nodes.flatMap(({ total }) => total ?? []);
  const high = Math.max(0, ...totals);
  return { metric: heat, low: Math.min(high, ...totals), high };
}

export function describeScale({ metric, low, high }: HeatScale): string {
  if (metric === "score") return `shaded by score, from ${low} to ${high}`;
  return `shaded by ${metric === "cpu" ? "CPU" : metric} requested`;
}

function square({ x, y, width }: Box): string {
  return `M${x} ${y}h${width}v${width}h${-width}z`;
}

function slash({ x, y, width }: Box): string {
  return `M${x + 1} ${y + width - 1}l${width - 2} ${2 - width}`;
}

function cross(box: Box): string {
  return `${slash(box)}M${box.x + 1} ${box.y + 1}l${box.width - 2} ${box.width - 2}`;
}

function dot({ x, y, width }: Box): string {
  return `M${x + width / 2 - 0.75} ${y + width / 2 - 0.75}h1.5v1.5h-1.5z`;
}

function disc({ x, y, width }: Box): string {
  const radius = Math.max(1.5, width / 5);
  return `M${x + width / 2 - radius} ${y + width / 2}a${radius} ${radius} 0 1 0 0-.01z`;
}

/** Whether the run has pods of the user's own over an imported cluster. */
export function marksOwn(timeline: Timeline): boolean {
  const { quiet, daemon } = backgroundOf(timeline);
  return quiet.includes(false) && quiet.some((isQuiet, workload) => isQuiet && !daemon[workload]);
}

function holdsOwn(node: number, { view: { timeline }, occupancy }: Scene): boolean {
  const { quiet } = backgroundOf(timeline);
  return occupancy.pods[node]!.some((pod) => !quiet[timeline.pods.workload[pod]!]);
}

function holdsMarked(node: number, { view: { marked, timeline }, occupancy }: Scene): boolean {
  return marked !== undefined && occupancy.pods[node]!.some((pod) => marked.has(timeline.pods.name[pod]!));
}

/** Path data by class name. */
export function heatPaths(scene: Scene, cells: readonly Cell[]): Map<string, string> {
  const { metric, low, high } = heatScale(scene.view);
  const hasOwn = marksOwn(scene.view.timeline);
  const paths = new Map<string, string>();
  const add = (layer: string, data: string): void => {
    paths.set(layer, (paths.get(layer) ?? "") + data);
  };
  const shade = (value: number): string => {
    const share = high > low ? (value - low) / (high - low) : 1;
    return `shade shade-${Math.min(SHADES.length - 1, Math.floor(share * SHADES.length))}`;
  };
  for (const cell of cells) {
    if (cell.kind !== "node") {
      add(`sign outline ${cell.kind}`, square(cell));
      continue;
    }
    const { verdict, node, index } = cell;
    if (metric !== "score") {
      // An empty node stays bare, unlike one that is lightly used.
      if (scene.occupancy.pods[index]!.length > 0)
        add(shade(nodeShare(index, metric, scene.view.frame, scene.occupancy)), square(cell));
    } else if (verdict?.kind === "rejected" || verdict?.kind === "preempted") add("sign rejected", slash(cell));
    else if (!verdict || verdict.kind === "unsampled") add("sign unsampled", dot(cell));
    else add(shade(verdict.total ?? high), square(cell));
    add("base", square(cell));
    if (hasOwn && holdsOwn(index, scene)) add("sign own", disc(cell));
    if (!node.ready || node.unschedulable) add(node.ready ? "sign cordoned" : "sign failed", cross(cell));
    if (catchesLight(index, scene.occupancy, scene.view.spotlight) || holdsMarked(index, scene))
      add("sign outline lit", square(cell));
  }
  return paths;
}
