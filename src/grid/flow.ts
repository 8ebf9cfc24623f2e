// The pods of a real cluster's node, set like words on a page: named while there is room, and else as dots.
import { plural } from "../model/phrase.ts";
import { podLabel } from "../model/short-names.ts";
import { backgroundOf, hasColour, isFolded } from "./emphasis.ts";
import type { Box, Point, Size } from "./geometry.ts";
import { highest } from "./layout.ts";
import { litState, type Mark, podMark, restMark } from "./mark.ts";
import { DAEMON_LOOK } from "./palette.ts";
import type { Scene } from "./scene.ts";
import { CHIP_LEAD, CHIP_PADDING, type Chip, chipFontSize } from "./seating.ts";
import { formatCount, textWidth } from "./text.ts";

const GAP = 2;
const DOT_WIDTH = 9;
const SHAPE_WIDTH = 12;
/** Of a chip. The lower is tried when the higher cannot name every pod. */
const HEIGHTS = [18, 14];
const WIDEST_NAME = 150;
const AVERAGE_WIDTH = 50;
/** Naming one or two grey pods among many dots would only single them out. */
const FEWEST_NAMED = 3;

/** Where each of these widths goes, or undefined if they overflow the room. */
function flow(widths: readonly number[], height: number, room: Box): Point[] | undefined {
  let [x, y] = [0, 0];
  const points = widths.map((width) => {
    if (x > 0 && x + width > room.width) [x, y] = [0, y + height + GAP];
    const point = { x: room.x + x, y: room.y + y };
    x += width + (width > SHAPE_WIDTH ? GAP : 0);
    return point;
  });
  return y === 0 || y + height <= room.height ? points : undefined;
}

function daemonSize(count: number, height: number): Size {
  return { width: CHIP_LEAD + textWidth(formatCount(count), chipFontSize(height)) + 2, height };
}

function daemonMark(scene: Scene, place: string, pods: readonly number[], box: Box): Mark {
  return {
    kind: "daemons",
    key: `daemons of ${place}`,
    place,
    pod: pods[0]!,
    look: DAEMON_LOOK,
    text: formatCount(pods.length),
    description: `${plural(pods.length, "DaemonSet or static pod", "DaemonSet and static pods")}. Show them`,
    states: litState(scene, pods),
    ...box,
  };
}

export function flowMarks(scene: Scene, place: string, all: readonly number[], room: Box): Mark[] {
  const { view } = scene;
  const { timeline, selectedPod } = view;
  const { workload, cpu } = timeline.pods;
  const { quiet, daemon } = backgroundOf(timeline);
  const folded = all.filter((pod) => isFolded(pod, view));
  const rank = (pod: number): number => Number(quiet[workload[pod]!]) + Number(daemon[workload[pod]!]);
  // The order ignores the selection, so that a click moves nothing. The largest pods are the first to be named.
  const pods = all
    .filter((pod) => !isFolded(pod, view))
    .sort((a, b) => rank(a) - rank(b) || cpu[b]! - cpu[a]! || workload[a]! - workload[b]! || a - b);
  const coloured = new Set(pods.filter((pod) => hasColour(pod, view)));
  const urgency = (pod: number): number =>
    Number(coloured.has(pod)) + Number(view.spotlight?.pod?.(pod) ?? false) + 2 * Number(pod === selectedPod);
  const byUrgency = pods.toSorted((a, b) => urgency(b) - urgency(a));
  const turn = new Map(byUrgency.map((pod, at) => [pod, at]));

  function chipOf(pod: number, named: number, height: number): Chip {
    const shaped = !quiet[workload[pod]!];
    if (turn.get(pod)! >= named)
      return { width: coloured.has(pod) ? SHAPE_WIDTH : DOT_WIDTH, height, gap: GAP, label: "none" };
    const text = Math.min(WIDEST_NAME, textWidth(podLabel(timeline, pod), chipFontSize(height)));
    const width = Math.min(room.width, (shaped ? CHIP_LEAD : CHIP_PADDING) + text + CHIP_PADDING);
    return { width, height, gap: GAP, label: "name", plain: !shaped };
  }

  /** The first `shown` pods by urgency, of which the first `named` have their names. */
  function arrange(shown: number, named: number, height: number): (() => Mark[]) | undefined {
    const isNamed = (pod: number): number => Number(turn.get(pod)! < named);
    const seated = pods.filter((pod) => turn.get(pod)! < shown).sort((a, b) => isNamed(b) - isNamed(a));
    const chips = seated.map((pod) => chipOf(pod, named, height));
    const rest = shown < pods.length ? [restMark(scene, place, byUrgency.slice(shown), height)] : [];
    const daemons = folded.length > 0 ? [daemonSize(folded.length, height)] : [];
    const widths = [...chips, ...rest, ...daemons].map(({ width }) => width);
    const points = flow(widths, height, room);
    if (!points) return undefined;
    return () => [
      ...seated.map((pod, at) => podMark(scene, place, pod, chips[at]!, points[at]!)),
      ...rest.map((mark) => ({ ...mark, ...points[seated.length]! })),
      ...daemons.map((size) => daemonMark(scene, place, folded, { ...size, ...points.at(-1)! })),
    ];
  }

  const { length } = pods;
  const [high, low] = HEIGHTS as [number, number];
  const roomy = scene.zoom === "pods" || scene.survey.peak * (high + GAP) * AVERAGE_WIDTH <= room.width * room.height;
  const whole = (roomy && arrange(length, length, high)) || arrange(length, length, low);
  if (whole) return whole();
  const most = highest(0, length, (count) => arrange(length, count, low) !== undefined);
  const named = most >= FEWEST_NAMED ? most : Math.min(most, coloured.size);
  const shown = arrange(length, named, low) ? length : highest(0, length - 1, (count) => !!arrange(count, 0, low));
  return arrange(shown, named, low)?.() ?? [];
}
