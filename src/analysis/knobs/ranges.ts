// The values that knobs offer. A range stays short enough to sweep, however large the value.
import type { Quantity } from "../../model/pod.ts";
import { amountOf } from "../../model/quantity.ts";

const MOST_STEPS = 100;

export function including(values: readonly number[], value: number): readonly number[] {
  return values.includes(value) ? values : [...values, value].sort((a, b) => a - b);
}

/** From `least` to `most`, both included. */
export function between(least: number, most: number): number[] {
  const step = Math.max(1, Math.ceil((most - least) / MOST_STEPS));
  const values = [least];
  for (let value = (Math.floor(least / step) + 1) * step; value < most; value += step) values.push(value);
  return most > least ? [...values, most] : values;
}

/** The first of 10, 20, 50, 100, 200... above the value. */
function roundAbove(value: number): number {
  for (let power = 10; ; power *= 10) {
    const round = [power, 2 * power, 5 * power].find((candidate) => candidate > value);
    if (round) return round;
  }
}

/** Whole numbers around the value, with room to grow. */
export function countsAround(value: number, least = 0, most = Number.POSITIVE_INFINITY): readonly number[] {
  return including(between(least, Math.min(most, roundAbove(Math.max(value, least)))), value);
}

export const WEIGHTS: readonly number[] = between(1, 100);

const CORES = ["10m", "25m", "50m", "100m", "200m", "250m", "500m", "750m", "1", "1500m"].concat(
  [2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64].map(String),
);
const BYTES = [16, 32, 64, 128, 256, 384, 512, 768]
  .map((size) => `${size}Mi`)
  .concat([1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256].map((size) => `${size}Gi`));

function ladderOf(resource: string, amount: number): readonly Quantity[] {
  if (resource === "cpu") return CORES;
  return /^(memory|ephemeral-storage|hugepages-.*)$/.test(resource) ? BYTES : countsAround(amount);
}

/** Round quantities up to `limit`, with the present one spelt as it is written. */
export function quantitiesAround(resource: string, value: Quantity, limit?: Quantity): Quantity[] {
  const amount = amountOf(resource, value);
  const most = limit === undefined ? Number.POSITIVE_INFINITY : amountOf(resource, limit);
  return ladderOf(resource, amount)
    .filter((rung) => amountOf(resource, rung) !== amount && amountOf(resource, rung) <= most)
    .concat(value)
    .sort((a, b) => amountOf(resource, a) - amountOf(resource, b));
}
