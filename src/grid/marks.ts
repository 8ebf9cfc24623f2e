// The pods to draw: each by itself where there is room, and gathered by workload where there is not.
import { plural } from "../model/phrase.ts";
import { podLabel } from "../model/short-names.ts";
import { flowMarks } from "./flow.ts";
import type { Box, Point } from "./geometry.ts";
import { countWidth, litState, type Mark, PENDING_TRAY, podMark, QUEUE, restMark } from "./mark.ts";
import { assignSlots } from "./palette.ts";
import type { NodeCell, Scene } from "./scene.ts";
import { type Chip, capacityOf, chipFor, labelledChip, seatAt } from "./seating.ts";
import { BOLD, formatCount, textWidth } from "./text.ts";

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

/** The seats that are left once a count of up to `count` has its own. */
function seatsBeforeCount(count: number, chip: Chip, room: Box): number {
  return Math.max(0, capacityOf(chip, room) - Math.ceil(countWidth(count) / (chip.width + chip.gap)));
}

function withRest(scene: Scene, place: string, marks: Mark[], rest: readonly number[], chip: Chip, room: Box): Mark[] {
  if (rest.length === 0 || room.width < countWidth(rest.length)) return marks;
  return marks.concat({ ...restMark(scene, place, rest, chip.height), ...seatAt(marks.length, chip, room) });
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
    states: [
      ...first.states.filter((state) => state === "old" || state === "quiet"),
      ...litState(scene, pods),
      isMarked ? "marked" : "",
    ],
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

/** More than a tray can name. */
const MOST_MEASURED = 40;

/** An imported cluster's longest name may be of a pod that never waits. */
function longestAmong(pods: readonly number[], { survey, view, flows }: Scene): string {
  if (!flows) return survey.longestName;
  const labels = pods.slice(0, MOST_MEASURED).map((pod) => podLabel(view.timeline, pod));
  return labels.reduce((longest, label) => (label.length > longest.length ? label : longest), "");
}

function trayMarks(scene: Scene, drawn: readonly Mark[]): Mark[] {
  const { queue, pending } = scene.occupancy;
  const names = scene.view.timeline.pods.name;
  const named = labelledChip("name", longestAmong(queue, scene), 20);
  const pendingRoom = trayRoom(scene.pending, PENDING_TRAY, pending.length);
  const chip = { ...chipFor(pending.length, longestAmong(pending, scene), { ...pendingRoom, height: 18 }), height: 20 };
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
    if (scene.flows) return flowMarks(scene, place, pods, room);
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
