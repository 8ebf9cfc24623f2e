// How large pods are drawn, and which seat of its node each one has.
import type { Box, Point, Size } from "./geometry.ts";
import { textWidth } from "./text.ts";

export interface Chip extends Size {
  gap: number;
  /** Beside its workload's shape: the pod's name, the end of it, or nothing. */
  label: "name" | "suffix" | "none";
  /** Without its shape, which a name makes needless. */
  plain?: boolean;
}

export const CHIP_FONT_SIZE = 11;
/** Before a chip's label, for the shape, and after it. */
export const CHIP_LEAD = 18;
export const CHIP_PADDING = 4;
const WIDEST_LABEL = 136;
/** A name that is cut shorter says no more than its end alone. */
const NARROWEST_NAMED = 76;

export function chipFontSize(height: number): number {
  return height < 16 ? 10 : CHIP_FONT_SIZE;
}

export function labelledChip(label: Chip["label"], text: string, height = 18): Chip {
  const width = CHIP_LEAD + Math.min(WIDEST_LABEL, textWidth(text, CHIP_FONT_SIZE) + 2) + CHIP_PADDING;
  return { width, height, gap: 3, label };
}

function bareChip(side: number, gap: number): Chip {
  return { width: side, height: side, gap, label: "none" };
}

/** `5` for `web-5`: with the shape, enough to tell replicas apart. */
export function suffixOf(name: string): string {
  return name.slice(name.lastIndexOf("-") + 1).slice(-5);
}

function columnsOf({ width, gap }: Chip, room: Size): number {
  return Math.floor((room.width + gap) / (width + gap));
}

export function capacityOf(chip: Chip, room: Size): number {
  return columnsOf(chip, room) * Math.max(0, Math.floor((room.height + chip.gap) / (chip.height + chip.gap)));
}

/** The most telling chip of which `count` fit in the room, or else one for nodes that will be crowded. */
export function chipFor(count: number, longestName: string, room: Size): Chip {
  const [small, smallest] = [bareChip(14, 2), bareChip(11, 1)];
  const named = labelledChip("name", longestName);
  const clipped = (columns: number): Chip => ({
    ...named,
    width: Math.floor((room.width + named.gap) / columns) - named.gap,
  });
  const chips = [
    { ...labelledChip("name", `${longestName} `, 26), gap: 5 },
    labelledChip("name", longestName, 22),
    named,
    ...[2, 3, 4].map(clipped).filter(({ width }) => width >= NARROWEST_NAMED && width < named.width),
    labelledChip("suffix", suffixOf(longestName)),
    bareChip(18, 3),
    small,
    smallest,
  ];
  const forCrowds = capacityOf(small, room) > 0 ? small : smallest;
  return chips.find((chip) => capacityOf(chip, room) >= Math.max(1, count)) ?? forCrowds;
}

export function seatAt(seat: number, chip: Chip, room: Box): Point {
  const columns = Math.max(1, columnsOf(chip, room));
  return {
    x: room.x + (seat % columns) * (chip.width + chip.gap),
    y: room.y + Math.floor(seat / columns) * (chip.height + chip.gap),
  };
}
