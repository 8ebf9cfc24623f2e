import { karpenterPoolOf, poolAround } from "../../analysis/edits/listed-pool.ts";
import { withinBounds } from "../../analysis/knobs/bounds.ts";
import { chooseGroups, type KnobChoice } from "../../analysis/knobs/groups.ts";
import { type Knob, knobTitle } from "../../analysis/knobs/knob.ts";
import { type Chosen, chosenId, knobsOf } from "../../analysis/knobs/knobs.ts";
import { type Lines, type ReadBack, readBack } from "../../analysis/rules/read-back.ts";
import { type Vocabulary, vocabularyOf } from "../../analysis/rules/vocabulary.ts";
import { idOf } from "../../model/field.ts";
import type { ShownRun } from "../loaded-source.ts";

export interface PlacedKnob extends Knob {
  /** Undefined when nothing near it is written. */
  line: number | undefined;
}

export interface KnobGroups {
  groups: { name: string; isImported: boolean; knobs: PlacedKnob[] }[];
  /** How many groups there are before any is chosen. */
  total: number;
  /** Whether what was chosen has any knobs. */
  hasChosen: boolean;
}

export function knobs(
  { manifest, simulation }: ShownRun,
  { chosen, ...choice }: KnobChoice & { chosen?: Chosen },
): KnobGroups {
  const all = knobsOf(manifest, chosen);
  const node = simulation.timeline().nodes.find(({ name }) => name === chosen?.node);
  const pool = node && (karpenterPoolOf(manifest.objects, node.labels) ?? poolAround(manifest.objects, node.name));
  const first = pool ? idOf(pool) : chosenId(manifest, chosen?.workload);
  const owners = manifest.objects.filter((object) => object.kind !== "Pod" || manifest.isInText(idOf(object)));
  const groups = chooseGroups(all, { ...choice, first }).map(({ name, knobs }) => ({
    name,
    isImported: knobs[0]!.field.object === first && !manifest.isInText(first),
    knobs: withinBounds(knobs, owners).map((knob) => ({ ...knob, line: manifest.locate(knob.field)?.line })),
  }));
  const hasChosen = all.some(({ field }) => field.object === first);
  return { groups, hasChosen, total: new Set(all.map(({ group }) => group)).size };
}

export function knobTitles({ manifest }: ShownRun): { id: string; label: string }[] {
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

function noteOf({ location, sentence, summary }: ReadBack): TermNote {
  return { line: location.line, endLine: location.endLine, sentence, summary };
}

interface Moment {
  /** In the timeline; the end if left out. */
  position?: number | undefined;
}

export function terms({ manifest, simulation }: ShownRun, { position, ...lines }: Lines & Moment): TermNote[] {
  return readBack(manifest, simulation.clusterState(position), lines).map(noteOf);
}

/** The term at a place in the text, with its pods, by their index in the timeline, and its nodes. */
export function termAt(
  { manifest, simulation }: ShownRun,
  { line, column, position }: { line: number; column: number } & Moment,
): (TermNote & { pods: Int32Array; nodes: string[] }) | undefined {
  const readings = readBack(manifest, simulation.clusterState(position), { first: line, last: line });
  // One line may hold several terms.
  const reading = readings.findLast(({ location }) => location.line < line || location.column <= column) ?? readings[0];
  if (!reading) return undefined;
  const pods = Int32Array.from(reading.pods, ({ index }) => index);
  return { ...noteOf(reading), pods, nodes: reading.nodes.map(({ name }) => name) };
}

export function vocabulary({ simulation }: ShownRun): Vocabulary {
  return vocabularyOf(simulation.clusterState(), simulation.timeline().workloads);
}
