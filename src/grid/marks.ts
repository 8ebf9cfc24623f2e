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
import { BOLD, clipName, formatCount, textWidth } from "./text.ts";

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

interface Stack {
  /** Its place in the order of a node's stacks. */
  rank: number;
  pods: number[];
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

function countWidth(count: number): number {
  return textWidth(`+${formatCount(count)}`, CHIP_FONT_SIZE) + 4;
}

/** The seats that are left once a count of up to `count` has its own. */
function seatsBeforeCount(count: number, chip: Chip, room: Box): number {
  return Math.max(0, capacityOf(chip, room) - Math.ceil(countWidth(count) / (chip.width + chip.gap)));
}

function withRest(scene: Scene, place: string, marks: Mark[], rest: readonly number[], chip: Chip, room: Box): Mark[] {
  const width = countWidth(rest.length);
  if (rest.length === 0 || room.width < width) return marks;
  return marks.concat({
    kind: "rest",
    key: `rest of ${place}`,
    place,
    pod: rest[0]!,
    look: undefined,
    text: `+${formatCount(rest.length)}`,
    description: plural(rest.length, "more pod"),
    states: litState(scene, rest),
    ...seatAt(marks.length, chip, room),
    width,
    height: chip.height,
  });
}

/** As many as fit, in order, and then a count of the rest. */
function firstFew(scene: Scene, place: string, pods: readonly number[], chip: Chip, room: Box): Mark[] {
  const shown = pods.length <= capacityOf(chip, room) ? pods.length : seatsBeforeCount(pods.length, chip, room);
  const marks = pods.slice(0, shown).map((pod, seat) => podMark(scene, place, pod, chip, seatAt(seat, chip, room)));
  return withRest(scene, place, marks, pods.slice(shown), chip, room);
}

/** Each workload's pods, with old revisions apart, and the selected pod by itself. */
function stacksOf({ view: { timeline, selectedPod }, occupancy }: Scene, pods: readonly number[]): Stack[] {
  const stacks = new Map<number, Stack>();
  for (const pod of pods) {
    const workload = timeline.pods.workload[pod]!;
    const isCurrent = timeline.pods.revision[pod]! >= occupancy.revision[workload]!;
    const rank = pod === selectedPod ? Number.POSITIVE_INFINITY : 2 * workload + Number(isCurrent);
    const stack = stacks.get(rank) ?? { rank, pods: [] };
    stack.pods.push(pod);
    stacks.set(rank, stack);
  }
  return [...stacks.values()];
}

function stackMark(scene: Scene, place: string, { rank, pods }: Stack, chip: Chip, at: Point): Mark {
  const { timeline, marked } = scene.view;
  const first = podMark(scene, place, pods[0]!, chip, at);
  if (pods.length === 1) return first;
  const { name } = timeline.workloads[timeline.pods.workload[first.pod]!]!;
  const isMarked = marked && pods.some((pod) => marked.has(timeline.pods.name[pod]!));
  return {
    ...first,
    kind: "stack",
    key: `stack ${rank} of ${place}`,
    text: `×${formatCount(pods.length)}`,
    description: `${plural(pods.length, "pod")} of ${name}`,
    states: [...first.states.filter((state) => state === "old"), ...litState(scene, pods), isMarked ? "marked" : ""],
  };
}

/** Stacks, unless the pods are so mixed that drawing them singly shows more of them. */
function crowd(scene: Scene, place: string, pods: readonly number[], chip: Chip, room: Box): Mark[] {
  const { selectedPod, spotlight } = scene.view;
  const urgency = (pod: number): number => 2 * Number(pod === selectedPod) + Number(spotlight?.pod?.(pod) ?? false);
  const stacks = stacksOf(scene, pods).sort(
    (a, b) => urgency(b.pods[0]!) - urgency(a.pods[0]!) || b.pods.length - a.pods.length,
  );
  const tallest = stacks.reduce((most, stack) => Math.max(most, stack.pods.length), 0);
  const stackChip = labelledChip("suffix", `×${formatCount(tallest)}`, Math.min(18, room.height));
  const fitAll = stacks.length <= capacityOf(stackChip, room);
  const shown = stacks.slice(0, fitAll ? stacks.length : seatsBeforeCount(pods.length, stackChip, room));
  const rest = stacks.slice(shown.length).flatMap((stack) => stack.pods);
  if (!fitAll && pods.length - rest.length <= capacityOf(chip, room))
    return firstFew(
      scene,
      place,
      pods.toSorted((a, b) => urgency(b) - urgency(a)),
      chip,
      room,
    );
  const marks = shown
    .sort((a, b) => a.rank - b.rank)
    .map((stack, seat) => stackMark(scene, place, stack, stackChip, seatAt(seat, stackChip, room)));
  return withRest(scene, place, marks, rest, stackChip, room);
}

function trayRoom(tray: Box, place: string, most: number): Box {
  const lead = textWidth(trayTitle(place, most), TRAY_FONT_SIZE * BOLD) + 21;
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
