import { chooseGroups, type KnobChoice } from "../../analysis/knobs/groups.ts";
import { type Knob, knobTitle } from "../../analysis/knobs/knob.ts";
import { knobsOf } from "../../analysis/knobs/knobs.ts";
import { type Lines, type Reading, readBack } from "../../analysis/rules/read-back.ts";
import { type Vocabulary, vocabularyOf } from "../../analysis/rules/vocabulary.ts";
import type { Run } from "../registry.ts";

export interface PlacedKnob extends Knob {
  /** Undefined when nothing near it is written. */
  line: number | undefined;
}

export interface KnobGroups {
  groups: { name: string; knobs: PlacedKnob[] }[];
  /** How many groups there are before any is chosen. */
  total: number;
}

export function knobs({ manifest }: Run, choice: KnobChoice): KnobGroups {
  const all = knobsOf(manifest);
  const groups = chooseGroups(all, choice).map(({ name, knobs }) => ({
    name,
    knobs: knobs.map((knob) => ({ ...knob, line: manifest.locate(knob.field)?.line })),
  }));
  return { groups, total: new Set(all.map(({ group }) => group)).size };
}

export function knobTitles({ manifest }: Run): { id: string; label: string }[] {
  return chooseGroups(knobsOf(manifest), {}).flatMap(({ knobs }) =>
    knobs.map((knob) => ({ id: knob.id, label: knobTitle(knob) })),
  );
}

export interface TermNote {
  line: number;
  endLine: number;
  sentence: string;
  summary: string;
}

function noteOf({ location, sentence, summary }: Reading): TermNote {
  return { line: location.line, endLine: location.endLine, sentence, summary };
}

interface Moment {
  /** In the timeline; the end if left out. */
  position?: number | undefined;
}

export function terms({ manifest, simulation }: Run, { position, ...lines }: Lines & Moment): TermNote[] {
  return readBack(manifest, simulation.census(position), lines).map(noteOf);
}

/** The term at a place in the text, with its pods, by their index in the timeline, and its nodes. */
export function termAt(
  { manifest, simulation }: Run,
  { line, column, position }: { line: number; column: number } & Moment,
): (TermNote & { pods: Int32Array; nodes: string[] }) | undefined {
  const readings = readBack(manifest, simulation.census(position), { first: line, last: line });
  // One line may hold several terms.
  const reading = readings.findLast(({ location }) => location.line < line || location.column <= column) ?? readings[0];
  if (!reading) return undefined;
  const pods = Int32Array.from(reading.pods, ({ index }) => index);
  return { ...noteOf(reading), pods, nodes: reading.nodes.map(({ name }) => name) };
}

export function vocabulary({ simulation }: Run): Vocabulary {
  return vocabularyOf(simulation.census(), simulation.timeline().workloads);
}
