// The pods to draw: each by itself where there is room, and gathered by workload where there is not.
import { bareName, plural } from "../model/phrase.ts";
import type { Box, Point } from "./geometry.ts";
import { assignSlots, type Look, looksOf } from "./palette.ts";
import type { NodeCell, Scene } from "./scene.ts";
import {
  CHIP_FONT_SIZE,
  CHIP_LEAD,
  CHIP_TAIL,
  type Chip,
  capacityOf,
  chipFor,
  labelledChip,
  seatAt,
  suffixOf,
} from "./seating.ts";
import { POD_SIGNS, podSigns } from "./signs.ts";
import { clipName, formatCount, textWidth } from "./text.ts";

export const QUEUE = "queue";
export const PENDING_TRAY = "pending";

export interface Mark extends Box {
  /** One pod, a stack of one workload's pods, or the count of those that had no room. */
  kind: "pod" | "stack" | "rest";
  /** A pod's is its name, so that it is the same element before and after an edit. */
  key: string;
  /** The key of the cell or tray that holds it. */
  place: string;
  /** The pod, or the first of several. */
  pod: number;
  look: Look | undefined;
  text: string;
  description: string;
  states: string[];
}

/** By place, then by pod name. */
export type Seats = ReadonlyMap<string, ReadonlyMap<string, number>>;

export const TRAY_FONT_SIZE = 11;

export function trayTitle(place: string, count: number): string {
  return `${place === QUEUE ? "Queue" : "Pending"} ${formatCount(count)}`;
}

function litState({ view: { spotlight } }: Scene, pods: readonly number[]): string[] {
  if (!spotlight?.pod) return [];
  return [pods.some(spotlight.pod) ? "lit" : "unlit"];
}

function podMark(scene: Scene, place: string, pod: number, chip: Chip, at: Point): Mark {
  const { timeline, frame, decision, explanation, selectedPod, marked } = scene.view;
  const key = timeline.pods.name[pod]!;
  const name = bareName(key);
  const signs = podSigns(pod, timeline, frame, scene.occupancy);
  const cause = scene.occupancy.leaving?.pod === pod ? scene.occupancy.leaving.cause : undefined;
  const flags = {
    selected: pod === selectedPod && !cause,
    victim: explanation?.preemption?.victims.some((victim) => victim.pod === key),
    later: decision !== undefined && frame.podNode[pod]! >= 0 && frame.podDecision[pod]! > decision,
    leaving: cause !== undefined,
    marked: marked?.has(key),
  };
  const labels = { name, suffix: suffixOf(name), none: "" };
  const where = place === QUEUE || place === PENDING_TRAY ? place : undefined;
  const notes = [where, cause, flags.victim && "preempted", flags.marked && "changed"];
  return {
    kind: "pod",
    key,
    place,
    pod,
    look: looksOf(timeline)[timeline.pods.workload[pod]!],
    text: clipName(labels[chip.label], chip.width - CHIP_LEAD - CHIP_TAIL + 3, CHIP_FONT_SIZE),
    description: [key, ...signs.map((sign) => POD_SIGNS[sign]), ...notes].filter(Boolean).join(", "),
    states: [...signs, ...litState(scene, [pod]), ...Object.entries(flags).flatMap(([flag, on]) => (on ? flag : []))],
    ...at,
    width: chip.width,
    height: chip.height,
  };
}

/** As many as fit, in order, and then a count of the rest. */
function firstFew(scene: Scene, place: string, pods: readonly number[], chip: Chip, room: Box): Mark[] {
  const capacity = capacityOf(chip, room);
  const countWidth = textWidth(`+${formatCount(pods.length)}`, CHIP_FONT_SIZE) + 4;
  const shown = pods.length <= capacity ? pods.length : capacity - Math.ceil(countWidth / (chip.width + chip.gap));
  const marks = pods
    .slice(0, Math.max(0, shown))
    .map((pod, seat) => podMark(scene, place, pod, chip, seatAt(seat, chip, room)));
  const rest = pods.slice(marks.length);
  if (rest.length === 0 || room.width < countWidth) return marks;
  const count: Mark = {
    kind: "rest",
    key: `rest of ${place}`,
    place,
    pod: rest[0]!,
    look: undefined,
    text: `+${formatCount(rest.length)}`,
    description: plural(rest.length, "more pod"),
    states: litState(scene, rest),
    ...seatAt(marks.length, chip, room),
    width: countWidth,
    height: chip.height,
  };
  return [...marks, count];
}

/** Each workload's pods, with old revisions apart; nothing if that makes more than `most` stacks. */
function stacksOf(
  { view: { timeline }, occupancy }: Scene,
  pods: readonly number[],
  most: number,
): [number, number[]][] {
  const stacks = new Map<number, number[]>();
  for (const pod of pods) {
    const workload = timeline.pods.workload[pod]!;
    const key = 2 * workload + Number(timeline.pods.revision[pod]! >= occupancy.revision[workload]!);
    const stack = stacks.get(key) ?? [];
    stack.push(pod);
    if (stacks.set(key, stack).size > most) return [];
  }
  return [...stacks].sort(([a], [b]) => a - b);
}

function crowd(scene: Scene, place: string, pods: readonly number[], chip: Chip, room: Box): Mark[] {
  const { timeline, selectedPod, marked } = scene.view;
  const selected = pods.filter((pod) => pod === selectedPod);
  const others = pods.filter((pod) => pod !== selectedPod);
  const stackChip = labelledChip("suffix", `×${formatCount(pods.length)}`, Math.min(18, room.height));
  const stacks = stacksOf(scene, others, capacityOf(stackChip, room) - selected.length);
  if (stacks.length === 0) return firstFew(scene, place, [...selected, ...others], chip, room);
  const marks = stacks.map(([key, stack], seat): Mark => {
    const first = podMark(scene, place, stack[0]!, stackChip, seatAt(seat, stackChip, room));
    if (stack.length === 1) return first;
    const { name } = timeline.workloads[timeline.pods.workload[first.pod]!]!;
    const isMarked = marked && stack.some((pod) => marked.has(timeline.pods.name[pod]!));
    return {
      ...first,
      kind: "stack",
      key: `stack ${key} of ${place}`,
      text: `×${formatCount(stack.length)}`,
      description: `${plural(stack.length, "pod")} of ${name}`,
      states: [...first.states.filter((state) => state === "old"), ...litState(scene, stack), isMarked ? "marked" : ""],
    };
  });
  return marks.concat(
    selected.map((pod) => podMark(scene, place, pod, stackChip, seatAt(marks.length, stackChip, room))),
  );
}

function trayRoom(tray: Box, place: string, most: number): Box {
  const lead = textWidth(trayTitle(place, most), TRAY_FONT_SIZE) + 18;
  return { x: tray.x + lead, y: tray.y + 5, width: tray.width - lead - 5, height: tray.height - 10 };
}

function trayMarks(scene: Scene, drawn: readonly Mark[]): Mark[] {
  const { queue, pending } = scene.occupancy;
  const names = scene.view.timeline.pods.name;
  const named = labelledChip("name", scene.survey.longestName, 20);
  const pendingRoom = trayRoom(scene.pending, PENDING_TRAY, pending.length);
  const chip = { ...chipFor(pending.length, scene.survey.longestName, { ...pendingRoom, height: 18 }), height: 20 };
  const arrange = pending.length <= capacityOf(chip, pendingRoom) ? firstFew : crowd;
  const marks = arrange(scene, PENDING_TRAY, pending, chip, pendingRoom);
  // A StatefulSet's replacement waits under the name of a pod that may still be drawn.
  const taken = new Set([...drawn, ...marks].map(({ key }) => key));
  const queued = firstFew(scene, QUEUE, queue, named, trayRoom(scene.queue, QUEUE, names.length));
  return marks.concat(queued.filter(({ key }) => !taken.has(key) && taken.add(key)));
}

/** A pod that stays on its node keeps the seat it had in `before`. */
export function marksOf(scene: Scene, cells: readonly NodeCell[], before: Seats): { marks: Mark[]; seats: Seats } {
  const { anatomy, survey, occupancy } = scene;
  const names = scene.view.timeline.pods.name;
  const chip = chipFor(survey.peak, survey.longestName, anatomy.body);
  const capacity = capacityOf(chip, anatomy.body);
  const seats = new Map<string, ReadonlyMap<string, number>>();
  const marks = cells.flatMap(({ key: place, index, x, y }) => {
    const room = { ...anatomy.body, x: x + anatomy.body.x, y: y + anatomy.body.y };
    const pods = occupancy.pods[index]!.concat(occupancy.leaving?.node === index ? occupancy.leaving.pod : []);
    if (pods.length > capacity) return crowd(scene, place, pods, chip, room);
    const kept = new Map([...(before.get(place) ?? [])].filter(([, seat]) => seat < capacity));
    const seated = assignSlots(
      pods.map((pod) => names[pod]!),
      kept,
    );
    seats.set(place, seated);
    return pods.map((pod) => podMark(scene, place, pod, chip, seatAt(seated.get(names[pod]!) ?? 0, chip, room)));
  });
  return { marks: marks.concat(trayMarks(scene, marks)), seats };
}
