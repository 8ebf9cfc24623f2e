// A knob's whole range, run value by value. Rescaling and earlier placements rule out bisecting it as a whole.
import type { Simulation } from "../../cluster/results/simulation.ts";
import { SpareCluster } from "../../cluster/spare-cluster.ts";
import { countOf, sumOf } from "../../model/collections.ts";
import { isError } from "../../model/diagnostic.ts";
import type { Explanation } from "../../model/explanation.ts";
import { listOf, plural } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import { changesFor, type Knob, type KnobValue, knobTitle } from "../knobs/knob.ts";
import { affordableRuns, during, reread, type Subject } from "../run/rerun.ts";
import { focusOf, type SweepFocus } from "./focus.ts";
import { readingOf, type SweepMeasurement } from "./measurement.ts";
import { extended, midway, narrowed, type ReadAt } from "./range.ts";
import { whyNoChange } from "./why.ts";

export interface SweepPoint {
  value: KnobValue;
  /** The end of the run in words: "a: 5 + 5 on 2 nodes". */
  outcome: string;
  /** Whether the outcome differs from that of the value before. */
  flips: boolean;
  /** For a flip that may lie anywhere after the value before, since there was no time to close in on it. */
  inexact?: true;
  /** Where the followed pod goes; null if it has no node, or does not exist at this value. */
  node: string | null;
  /** The followed decision's total on each of the sweep's `nodes`; null where it is not scored. */
  totals: (number | null)[];
  /** The followed workload's pods at the end on each of the sweep's `nodes`, on other nodes, and on none. */
  pods: number[];
  elsewhere: number;
  pending: number;
}

export interface Sweep {
  knob: string;
  title: string;
  /** The value in the text. */
  value: KnobValue;
  /** The pod whose decision is followed, and its workload, as `namespace/name`. */
  pod: string | null;
  workload: string | null;
  /** The nodes that matter most to it. */
  nodes: string[];
  points: SweepPoint[];
  /** Where the outcome flips, or that it never does. */
  summary: string;
  /** Why the followed pod goes to the same node at every value, when it does. */
  why?: string;
}

export interface KnobSweepOptions {
  /** The decision to follow. By default, the one that the knob is likeliest to turn. */
  decision?: number;
  /** Values to try at most. By default all, or fewer for a large cluster. */
  most?: number;
  /** Other sweeps share the time, so it goes beyond the knob's values only where runs are cheap. */
  isOneOfMany?: boolean;
}

export const FEWEST_VALUES = 3;
const SECONDS = 15;
const MOST_NODES = 8;
const MOST_NAMED = 6;
/** Runs for going beyond the range, and as many for closing in on flips. */
const [FEWEST_FURTHER, MOST_FURTHER] = [12, 150];
/** Their values have no order. */
const CHOICES: readonly Knob["kind"][] = ["mode", "topologyKey", "rollout", "setting"];

/** Evenly spaced, with both ends and the present value. */
function thinned({ values, value }: Knob, most: number): readonly KnobValue[] {
  if (values.length <= most) return values;
  const kept = new Set(Array.from({ length: most }, (_, i) => Math.round((i * (values.length - 1)) / (most - 1))));
  return values.filter((candidate, index) => kept.has(index) || candidate === value);
}

/** Winners first, then the nodes that hold the workload, then those that come closest. */
function tellingNodes(readings: readonly SweepMeasurement[], { outcome }: Simulation): string[] {
  const winners = readings.flatMap(({ explanation }) => explanation?.node ?? []);
  const holders = readings.flatMap(({ placement }) => [...(placement?.nodes.keys() ?? [])].slice(0, MOST_NODES));
  const scored = readings.flatMap(
    ({ explanation }) => explanation?.nodes.slice(0, MOST_NODES).map(({ name }) => name) ?? [],
  );
  const rivals = readings.flatMap(({ rival }) => rival ?? []);
  const chosen = [...new Set([...winners, ...rivals, ...holders, ...scored])].slice(0, MOST_NODES);
  const order = new Map(outcome.nodes.map(({ name }, index) => [name, index]));
  return chosen.sort((a, b) => (order.get(a) ?? order.size) - (order.get(b) ?? order.size));
}

function totalOn(explanation: Explanation | undefined, node: string): number | null {
  return explanation?.nodes.find(({ name }) => name === node)?.total ?? null;
}

function pointOf(
  reading: SweepMeasurement,
  before: SweepMeasurement | undefined,
  nodes: readonly string[],
): SweepPoint {
  const { value, signature, explanation, placement } = reading;
  const flips = before !== undefined && before.signature !== signature;
  const counts = [...(placement?.nodes ?? [])];
  return {
    value,
    outcome: reading.outcome,
    flips,
    node: explanation?.node ?? null,
    totals: nodes.map((node) => totalOn(explanation, node)),
    pods: nodes.map((node) => placement?.nodes.get(node) ?? 0),
    elsewhere: sumOf(counts, ([node, count]) => (nodes.includes(node) ? 0 : count)),
    pending: placement?.pending.length ?? 0,
  };
}

function summaryOf(knob: Knob, points: readonly SweepPoint[], readings: readonly SweepMeasurement[]): string {
  const isRange = !CHOICES.includes(knob.kind);
  const present = readings.find(({ value }) => value === knob.value)?.signature;
  const changed = isRange
    ? points.filter(({ flips, inexact }) => flips && !inexact)
    : readings.filter(({ signature }) => signature !== present);
  const gaps = points.flatMap(({ inexact, value }, at) =>
    inexact ? `between ${points[at - 1]!.value} and ${value}` : [],
  );
  const tried = countOf(points, ({ value }) => knob.values.includes(value));
  const sample =
    tried === knob.values.length ? "" : ` Only ${tried} of its ${plural(knob.values.length, "value")} were tried.`;
  const values = changed.map(({ value }) => String(value));
  // Of many flips the last is named too, since for replicas that is where the room runs out.
  const named =
    values.length > MOST_NAMED
      ? `${values.slice(0, MOST_NAMED - 2).join(", ")}, ${values.length - MOST_NAMED + 1} more and ${values.at(-1)}`
      : listOf(values, MOST_NAMED);
  const places = [
    ...(values.length > 0 ? [`${isRange ? "at" : "with"} ${named}`] : []),
    ...(gaps.length > 0 ? [`somewhere ${listOf(gaps, 2)}`] : []),
  ];
  if (places.length > 0) return `The outcome ${isRange ? "flips" : "changes"} ${places.join(", and ")}.${sample}`;
  const range = isRange ? ` from ${points[0]?.value} to ${points.at(-1)?.value}` : "";
  return `No value${range} changes the outcome.${sample}`;
}

function* readAt(
  subject: Subject,
  knob: Knob,
  value: KnobValue,
  focus: SweepFocus | undefined,
  spare: SpareCluster,
): Task<SweepMeasurement> {
  const { source, simulation } = subject;
  if (value === knob.value) return readingOf(simulation, subject.manifest.objects, knob, value, focus);
  const objects = reread(source, changesFor(knob, value))?.objects;
  if (objects) {
    const run = yield* spare.run(objects, { seed: simulation.timeline().seed, withFindings: false });
    const reading = !run.simulation.findings.some(isError) && readingOf(run.simulation, objects, knob, value, focus);
    run.release();
    if (reading) return reading;
  }
  return { value, signature: "", lacking: 0, outcome: "the scenario is not valid" };
}

export function* sweepOf(subject: Subject, knob: Knob, options: KnobSweepOptions = {}): Task<Sweep> {
  const { most = affordableRuns(subject, SECONDS, { rereads: true }) } = options;
  const values = thinned(knob, Math.max(FEWEST_VALUES, most));
  const focus = focusOf(subject.simulation, knob, options.decision);
  const spare = new SpareCluster();
  let done = 0;
  const read: ReadAt = (value) =>
    during({ done: done++, total: Math.max(done, values.length) }, readAt(subject, knob, value, focus, spare));
  let readings: SweepMeasurement[] = [];
  for (const value of values) readings.push(yield* read(value));
  const isRange = !CHOICES.includes(knob.kind);
  // With no time for more than the fewest values, there is none for these either.
  const mayGoFurther = isRange && most > (options.isOneOfMany ? MOST_FURTHER / 2 : FEWEST_VALUES);
  const further = mayGoFurther ? Math.min(MOST_FURTHER, Math.max(FEWEST_FURTHER, most)) : 0;
  readings = yield* extended(knob, readings, read, further);
  readings = yield* narrowed(knob, readings, read, further);
  const nodes = tellingNodes(readings, subject.simulation);
  const points = readings.map((reading, index): SweepPoint => {
    const point = pointOf(reading, readings[index - 1], nodes);
    const isInexact = point.flips && isRange && midway(knob, readings[index - 1]!.value, point.value) !== undefined;
    return isInexact ? { ...point, inexact: true } : point;
  });
  return {
    knob: knob.id,
    title: knobTitle(knob),
    value: knob.value,
    pod: focus?.pod ?? null,
    workload: focus?.workloadKey ?? null,
    nodes,
    points,
    summary: summaryOf(knob, points, readings),
    why: whyNoChange(knob, readings),
  };
}
