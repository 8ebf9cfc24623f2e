// Which values a sweep tries beyond a knob's own: further out, until something happens, and between two that differ.
import { LIMITS } from "../../model/limits.ts";
import { amountOf } from "../../model/quantity.ts";
import type { Task } from "../../model/task.ts";
import type { Knob, KnobValue } from "../knobs/knob.ts";
import type { SweepMeasurement } from "./measurement.ts";

export type ReadAt = (value: KnobValue) => Task<SweepMeasurement>;

const MEBIBYTE = 2 ** 20;
/** A node scaler without a limit never runs out. */
const MOST_REPLICAS = 5_000;

/** The finest step in which the knob's value is told, and how a count of those is written. */
function scaleOf({ kind, field }: Knob): { stepsIn(value: KnobValue): number; written(steps: number): KnobValue } {
  if (kind === "threshold")
    return { stepsIn: (value) => Math.round(Number(value) * 100), written: (steps) => steps / 100 };
  if (kind !== "request") return { stepsIn: Number, written: (steps) => steps };
  const resource = String(field.path.at(-1));
  const inBytes = /^(memory|ephemeral-storage|hugepages-.*)$/.test(resource);
  const unit = (inBytes && "Mi") || (resource === "cpu" ? "m" : "");
  return {
    stepsIn: (value) => amountOf(resource, value) / (inBytes ? MEBIBYTE : 1),
    written: (steps) => `${steps}${unit}`,
  };
}

/** Undefined when the two are neighbours. */
export function midway(knob: Knob, low: KnobValue, high: KnobValue): KnobValue | undefined {
  const { stepsIn, written } = scaleOf(knob);
  const middle = Math.floor((stepsIn(low) + stepsIn(high)) / 2);
  return middle > stepsIn(low) ? written(middle) : undefined;
}

/** Doubles the replicas until some have no node, or a pool for as long as that places more. */
export function* extended(
  knob: Knob,
  readings: readonly SweepMeasurement[],
  readAt: ReadAt,
  runs: number,
): Task<SweepMeasurement[]> {
  const all = [...readings];
  const growsPool = knob.kind === "poolSize" && knob.field.path.at(-1) !== "min";
  const most = growsPool ? LIMITS.nodes : MOST_REPLICAS;
  for (let left = runs; left > 0 && (growsPool || knob.kind === "replicas"); left--) {
    const last = all.at(-1)!;
    const isOver = growsPool === (last.lacking === 0);
    if (isOver || last.signature === "" || Number(last.value) >= most) break;
    const next = yield* readAt(Math.min(most, 2 * Math.max(1, Number(last.value))));
    if (next.signature === "" || (growsPool && next.lacking >= last.lacking)) break;
    all.push(next);
  }
  return all;
}

/** Closes in on each flip, first on those where pods begin or cease to lack a node. Only the readings beside a flip are kept. */
export function* narrowed(
  knob: Knob,
  readings: readonly SweepMeasurement[],
  readAt: ReadAt,
  runs: number,
): Task<SweepMeasurement[]> {
  const all = [...readings];
  const openAt = (differ: (a: SweepMeasurement, b: SweepMeasurement) => boolean): number =>
    all.findIndex(
      (high, at) => at > 0 && differ(all[at - 1]!, high) && midway(knob, all[at - 1]!.value, high.value) !== undefined,
    );
  for (let left = runs; left > 0; left--) {
    const lacking = openAt((a, b) => a.lacking > 0 !== b.lacking > 0);
    const at = lacking >= 0 ? lacking : openAt((a, b) => a.signature !== b.signature);
    if (at < 0) break;
    all.splice(at, 0, yield* readAt(midway(knob, all[at - 1]!.value, all[at]!.value)!));
  }
  return all.filter(
    (reading, at) =>
      readings.includes(reading) || [all[at - 1], all[at + 1]].some((other) => other?.signature !== reading.signature),
  );
}
