// Where the parts of a card go, from its top left corner.
import type { Box, Size } from "./geometry.ts";

export interface Meter {
  resource: "cpu" | "memory";
  /** The label starts here and the bar follows; `y` is their middle. */
  x: number;
  y: number;
  barWidth: number;
  showsShare: boolean;
}

export interface Anatomy {
  inset: number;
  fontSize: number;
  /** The middles of the title's line and the note's. */
  titleY: number;
  noteY: number;
  /** And of the line that names the pool and the instance type, if the cards have one. */
  machineY: number | undefined;
  /** Where pods sit. */
  body: Box;
  meters: Meter[];
}

export const METER_LABEL_WIDTH = 28;
const METER_SHARE_WIDTH = 32;

export const MACHINE_HEIGHT = 12;

export function anatomyOf({ width, height }: Size, hasMachine = false): Anatomy {
  const extra = hasMachine ? MACHINE_HEIGHT : 0;
  const compact = height - extra < 92;
  const inset = compact || width < 150 ? 6 : 9;
  const inner = width - 2 * inset;
  const stacked = width < 190 && height >= 124 && !hasMachine;
  const lastY = height - (compact ? 8 : 12);
  const meterWidth = stacked ? inner : Math.floor((inner - inset) / 2);
  const showsShare = meterWidth >= 84;
  const barWidth = meterWidth - METER_LABEL_WIDTH - (showsShare ? METER_SHARE_WIDTH : 0);
  const cpuY = stacked ? lastY - 13 : lastY;
  const noteY = cpuY - (compact ? 12 : 15);
  const top = (compact ? 20 : 27) + (extra || 1);
  return {
    inset,
    fontSize: compact || width < 150 ? 11 : 12.5,
    titleY: compact ? 11 : 15,
    noteY,
    machineY: hasMachine ? top - 9 : undefined,
    body: { x: inset, y: top, width: inner, height: noteY - 7 - top },
    meters: [
      { resource: "cpu", x: inset, y: cpuY, barWidth, showsShare },
      { resource: "memory", x: width - inset - meterWidth, y: lastY, barWidth, showsShare },
    ],
  };
}
