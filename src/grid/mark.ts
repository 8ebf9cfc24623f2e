// One thing drawn on a node or in a tray.
import { eventCount } from "../model/events.ts";
import { bareName, plural } from "../model/phrase.ts";
import { podLabel } from "../model/short-names.ts";
import { hasColour } from "./emphasis.ts";
import type { Box, Point } from "./geometry.ts";
import { type Look, looksOf, QUIET_LOOK } from "./palette.ts";
import type { Scene } from "./scene.ts";
import { CHIP_FONT_SIZE, CHIP_LEAD, CHIP_PADDING, type Chip, chipFontSize, suffixOf } from "./seating.ts";
import { POD_SIGNS, podSigns } from "./signs.ts";
import { clipName, formatCount, textWidth } from "./text.ts";

export const QUEUE = "queue";
export const PENDING_TRAY = "pending";

export interface Mark extends Box {
  /** One pod, a stack of one workload's pods, the count of those that had no room, or a node's folded daemons. */
  kind: "pod" | "stack" | "rest" | "daemons";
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

export function litState({ view: { spotlight } }: Scene, pods: readonly number[]): string[] {
  if (!spotlight?.pod) return [];
  return [pods.some(spotlight.pod) ? "lit" : "unlit"];
}

export function podMark(scene: Scene, place: string, pod: number, chip: Chip, at: Point): Mark {
  const { timeline, frame, decision, explanation, selectedPod, marked } = scene.view;
  const key = timeline.pods.name[pod]!;
  const name = podLabel(timeline, pod);
  const coloured = hasColour(pod, scene.view);
  const own = coloured ? looksOf(timeline)[timeline.pods.workload[pod]!]! : QUIET_LOOK;
  const lead = chip.plain ? CHIP_PADDING : CHIP_LEAD;
  const signs = podSigns(pod, timeline, frame, scene.occupancy);
  const cause = scene.occupancy.leaving?.pod === pod ? scene.occupancy.leaving.cause : undefined;
  const flags = {
    selected: pod === selectedPod && !cause,
    victim: explanation?.preemption?.victims.some((victim) => victim.pod === key),
    later: decision !== undefined && frame.podNode[pod]! >= 0 && frame.podDecision[pod]! > decision,
    leaving: cause !== undefined,
    marked: marked?.has(key),
    drifted: scene.view.drifted?.has(pod) && frame.position === eventCount(timeline),
    quiet: !coloured,
  };
  const labels = { name, suffix: suffixOf(bareName(key)), none: "" };
  const where = place === QUEUE || place === PENDING_TRAY ? place : undefined;
  const notes = [
    where,
    cause,
    flags.victim && "preempted",
    flags.marked && "changed",
    flags.drifted && "breaks its own rule",
  ];
  return {
    kind: "pod",
    key,
    place,
    pod,
    look: chip.plain ? { ...own, shape: "" } : own,
    text: clipName(labels[chip.label], chip.width - lead - CHIP_PADDING + 3, chipFontSize(chip.height)),
    description: [key, ...signs.map((sign) => POD_SIGNS[sign]), ...notes].filter(Boolean).join(", "),
    states: [...signs, ...litState(scene, [pod]), ...Object.entries(flags).flatMap(([flag, on]) => (on ? flag : []))],
    ...at,
    width: chip.width,
    height: chip.height,
  };
}

export function countWidth(count: number): number {
  return textWidth(`+${formatCount(count)}`, CHIP_FONT_SIZE) + 4;
}

/** At the origin. */
export function restMark(scene: Scene, place: string, rest: readonly number[], height: number): Mark {
  return {
    kind: "rest",
    key: `rest of ${place}`,
    place,
    pod: rest[0]!,
    look: undefined,
    text: `+${formatCount(rest.length)}`,
    description: plural(rest.length, "more pod"),
    states: litState(scene, rest),
    x: 0,
    y: 0,
    width: countWidth(rest.length),
    height,
  };
}
