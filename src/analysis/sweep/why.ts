// Why turning a weight leaves a pod where it is, read from the scores and not from the rule.
import type { Explanation, Score } from "../../model/explanation.ts";
import { bareName, plural } from "../../model/phrase.ts";
import type { Knob } from "../knobs/knob.ts";
import { verdictOf } from "../why/verdict.ts";
import { nounOf } from "../why/words.ts";
import type { SweepMeasurement } from "./measurement.ts";

function varies(explanations: readonly Explanation[], read: (explanation: Explanation) => unknown): boolean {
  return new Set(explanations.map((explanation) => JSON.stringify(read(explanation)))).size > 1;
}

function column({ nodes }: Explanation, plugin: string, part: keyof Score): (number | undefined)[] {
  return nodes.map(({ scores }) => scores[plugin]?.[part]);
}

function marginOf({ nodes: [first, second] }: Explanation): number {
  return (first?.total ?? 0) - (second?.total ?? 0);
}

/** Then the gap between the nodes' sums is in proportion to the weight. */
function isAlone(readings: readonly SweepMeasurement[], plugin: string): boolean {
  const gapsPerWeight = readings.map(({ value, explanation }) => {
    const sums = explanation ? column(explanation, plugin, "raw").filter((raw) => raw !== undefined) : [];
    return (Math.max(...sums) - Math.min(...sums)) / Number(value);
  });
  return new Set(gapsPerWeight).size === 1;
}

function scoringCause(knob: Knob, present: Explanation, readings: readonly SweepMeasurement[]): string {
  const all = readings.flatMap(({ explanation }) => explanation ?? []);
  const pod = bareName(present.pod);
  const gaps = ({ nodes }: Explanation): unknown =>
    nodes.map(({ name, total }) => [name, total && total - (nodes[0]?.total ?? 0)]);
  if (varies(all, gaps)) {
    const least = Math.min(...all.map(marginOf));
    const lead =
      least === 0 ? "at worst it ties, and wins the draw" : `its lead is never under ${plural(least, "point")}`;
    return `The scores move, but not enough to take ${pod} from ${present.node}: ${lead}.`;
  }
  const moved = present.plugins.find(({ name }) => varies(all, (explanation) => column(explanation, name, "raw")));
  const isLevel = moved && new Set(column(present, moved.name, "raw").filter((raw) => raw !== undefined)).size === 1;
  if (!moved || isLevel) return `It favours no node over another when ${pod} is placed.`;
  const rescaled = `${nounOf(moved)} is rescaled to 0–${present.maxScore}`;
  const same = `it scores the same at ${knob.values[0]} as at ${knob.values.at(-1)}`;
  const cause = isAlone(readings, moved.name)
    ? "the term is alone in its sum"
    : "the other terms of its sum favour the same nodes";
  return `For ${pod} ${cause}, and ${rescaled}, so ${same}. ${verdictOf(present)}`;
}

/** Undefined unless the knob is a weight, and the followed pod has the same node at every value. */
export function whyNoChange(knob: Knob, readings: readonly SweepMeasurement[]): string | undefined {
  const present = readings.find(({ value }) => value === knob.value)?.explanation;
  const all = readings.flatMap(({ explanation }) => explanation ?? []);
  if (!present || varies(all, ({ node }) => node) || (knob.kind !== "weight" && knob.kind !== "pluginWeight"))
    return undefined;
  if (present.basis === "scored") return scoringCause(knob, present, readings);
  return present.node
    ? verdictOf(present)
    : `No node fits ${bareName(present.pod)}, and a weight only ranks the nodes that fit.`;
}
