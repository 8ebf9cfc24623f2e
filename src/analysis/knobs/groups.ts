import { groupBy } from "../../model/collections.ts";
import type { ObjectId } from "../../model/field.ts";
import { findKnob, type Knob } from "./knob.ts";

export interface KnobGroup {
  name: string;
  knobs: Knob[];
}

export interface KnobChoice {
  /** Only these knobs, in this order. */
  ids?: string[] | undefined;
  /** Only groups with this in their name. */
  search?: string;
  /** The object whose group leads. */
  first?: ObjectId | undefined;
}

/** Of workloads, and again of the rest. */
const MOST_GROUPS = 30;

function groupsOf(knobs: readonly Knob[]): KnobGroup[] {
  return [...groupBy(knobs, ({ group }) => group)].map(([name, members]) => ({ name, knobs: members }));
}

/** A workload tells more when it has rules, or a rollout. */
function interestOf({ knobs }: KnobGroup): number {
  return Number(knobs.some(({ kind }) => kind === "mode")) + Number(knobs.some(({ kind }) => kind === "rollout"));
}

function isOfWorkload({ knobs }: KnobGroup): boolean {
  return !knobs.some(({ kind }) => ["poolSize", "threshold", "setting", "pluginWeight"].includes(kind));
}

/**
 * The groups to show, the most telling first. Later workloads lead, as they are placed among the earlier ones. No
 * knob's value counts, so nothing moves under the pointer.
 */
export function chooseGroups(knobs: readonly Knob[], { ids, search = "", first }: KnobChoice): KnobGroup[] {
  if (ids) return groupsOf([...new Set(ids.flatMap((id) => findKnob(knobs, id) ?? []))]);
  const groups = groupsOf(knobs).filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const workloads = groups
    .filter(isOfWorkload)
    .reverse()
    .sort((a, b) => interestOf(b) - interestOf(a));
  const leading = groups.filter((group) => group.knobs[0]?.field.object === first);
  const others = groups.filter((group) => !isOfWorkload(group)).slice(-MOST_GROUPS);
  return [...new Set([...leading, ...workloads.slice(0, MOST_GROUPS), ...others])];
}
