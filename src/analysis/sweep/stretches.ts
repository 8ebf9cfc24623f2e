import { listOf } from "../../model/phrase.ts";
import type { KnobValue } from "../knobs/knob.ts";
import type { Sweep, SweepPoint } from "./sweep.ts";

/** Neighbouring values with one outcome. */
export interface Stretch {
  /** "3", "3 to 10", or a list where the values have no order. */
  values: string;
  points: SweepPoint[];
  /** Whether the text's value is among them. */
  present: boolean;
  /** The one that stands for the others: the text's, or else the nearest to it. */
  point: SweepPoint;
  /** That point's, with its value where the others differ in detail, as they do over a range of replicas. */
  outcome: string;
}

function rangeOf(values: readonly KnobValue[]): string {
  const isOrdered = values.every((value) => /^[\d.]+[A-Za-z]*$/.test(String(value)));
  return isOrdered && values.length > 2 ? `${values[0]} to ${values.at(-1)}` : listOf(values.map(String));
}

export function stretchesOf({ points, value }: Sweep): Stretch[] {
  const groups: SweepPoint[][] = [];
  for (const point of points) {
    if (point.flips || groups.length === 0) groups.push([]);
    groups.at(-1)?.push(point);
  }
  const here = groups.findIndex((group) => group.some((point) => point.value === value));
  return groups.map((group, index) => {
    const point = group.find((point) => point.value === value) ?? group.at(index < here ? -1 : 0)!;
    const varies = group.some(({ outcome }) => outcome !== point.outcome);
    return {
      values: rangeOf(group.map((point) => point.value)),
      points: group,
      present: index === here,
      point,
      outcome: varies ? `${point.outcome} (at ${point.value})` : point.outcome,
    };
  });
}
