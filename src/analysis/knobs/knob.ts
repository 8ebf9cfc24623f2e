import type { Change } from "../../manifest/patch.ts";
import type { FieldRef } from "../../model/field.ts";
import type { KubeObject } from "../../model/objects.ts";
import { type PluginEntry, pluginWeightChanges } from "./plugin-weight.ts";

export type KnobValue = number | string;

export type KnobKind =
  | "replicas"
  | "weight"
  | "maxSkew"
  | "mode"
  | "topologyKey"
  | "request"
  | "rollout"
  | "poolSize"
  | "threshold"
  | "setting"
  | "pluginWeight";

/** One value of the scenario that can be turned. Plain data, so that it can leave the worker. */
export interface Knob {
  /** Names the value by what it means, not by its place: `shop/a.replicas`, `web.avoid-web.weight`. */
  id: string;
  kind: KnobKind;
  /** The workload, pool or component that it belongs to. */
  group: string;
  /** Plain words, to be read after the group. */
  label: string;
  value: KnobValue;
  /** In order, and always with `value` among them. */
  values: readonly KnobValue[];
  /** Where the value is written, or would be. */
  field: FieldRef;
  /** What is worth knowing about the range, as a sentence. */
  note?: string;
  /** How a value is written, unless setting `field` is enough. */
  write?:
    | { alongWith: FieldRef }
    | { flip: Change[] }
    | { byValue: Record<KnobValue, Change[]> }
    | { plugin: PluginEntry }
    | { afterAdding: KubeObject };
}

/** The changes that turn the knob, against the text that it was made from. */
export function changesFor({ field, write, value: current }: Knob, value: KnobValue): Change[] {
  if (value === current) return [];
  const set: Change = { op: "set", field, value };
  if (!write) return [set];
  if ("afterAdding" in write) return [{ op: "add", object: write.afterAdding }, set];
  if ("byValue" in write) return write.byValue[value] ?? [set];
  if ("flip" in write) return write.flip;
  if ("plugin" in write) return pluginWeightChanges(write.plugin, Number(value));
  return [set, { op: "set", field: write.alongWith, value }];
}

/** `a: replicas`. */
export function knobTitle({ group, label }: Knob): string {
  return `${group}: ${label}`;
}

/** The namespace may be left out of an id when that leaves no doubt. */
export function findKnob(knobs: readonly Knob[], id: string): Knob | undefined {
  const exact = knobs.find((knob) => knob.id === id);
  if (exact) return exact;
  const candidates = knobs.filter((knob) => knob.id.endsWith(`/${id}`));
  return candidates.length === 1 ? candidates[0] : undefined;
}
