// Pools, pods, instance types and nodes' labels all become this. Follows scheduling/requirement.go and requirements.go.
import { ensure } from "../../model/collections.ts";
import type { PoolRequirement } from "../../model/karpenter.ts";
import type { Labels } from "../../model/pod.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { ALIASES } from "./labels.ts";

/** The values that one label may have. */
export interface ValueSet {
  readonly key: string;
  /** Everything but `values`. */
  readonly complement: boolean;
  readonly values: ReadonlySet<string>;
  readonly atLeast?: number;
  readonly atMost?: number;
  readonly minValues?: number;
}

export type Requirements = ReadonlyMap<string, ValueSet>;

export const NO_REQUIREMENTS: Requirements = new Map();

export function valueSetOf({ key, operator, values = [], minValues }: PoolRequirement): ValueSet {
  const bound = Number(values[0]);
  return {
    key: ALIASES.get(key) ?? key,
    complement: operator !== "In" && operator !== "DoesNotExist",
    values: new Set(operator === "In" || operator === "NotIn" ? values : []),
    atLeast: operator.startsWith("Gt") ? bound + Number(operator === "Gt") : undefined,
    atMost: operator.startsWith("Lt") ? bound - Number(operator === "Lt") : undefined,
    minValues,
  };
}

export function oneOf(key: string, values: Iterable<string>): ValueSet {
  return valueSetOf({ key, operator: "In", values: [...values] });
}

export function valuesOf(requirements: Requirements, key: string): ValueSet {
  return requirements.get(key) ?? valueSetOf({ key, operator: "Exists" });
}

export function allows({ complement, values, atLeast, atMost }: ValueSet, value: string): boolean {
  if (values.has(value) === complement) return false;
  if (atLeast === undefined && atMost === undefined) return true;
  return /^[+-]?\d+$/.test(value) && Number(value) >= (atLeast ?? -Infinity) && Number(value) <= (atMost ?? Infinity);
}

export function onlyValue({ complement, values }: ValueSet): string | undefined {
  return !complement && values.size === 1 ? values.values().next().value : undefined;
}

/** NotIn or DoesNotExist, as which an empty set also reads. */
export function allowsAbsence({ complement, values }: ValueSet): boolean {
  return complement === values.size > 0;
}

function either(a: number | undefined, b: number | undefined, pick: typeof Math.max): number | undefined {
  return a === undefined || b === undefined ? (a ?? b) : pick(a, b);
}

/** `held` itself, if `added` takes nothing from its list. */
function intersection(held: ValueSet, added: ValueSet): ValueSet {
  const { key } = held;
  const minValues = either(held.minValues, added.minValues, Math.max);
  if (!held.complement || !added.complement) {
    const [listed, other] = held.complement ? [added, held] : [held, added];
    const values = [...listed.values].filter((value) => allows(other, value));
    if (listed === held && values.length === held.values.size && minValues === held.minValues) return held;
    return { key, complement: false, values: new Set(values), minValues };
  }
  const [atLeast, atMost] = [
    either(held.atLeast, added.atLeast, Math.max),
    either(held.atMost, added.atMost, Math.min),
  ];
  if ((atLeast ?? -Infinity) > (atMost ?? Infinity)) return { key, complement: false, values: new Set(), minValues };
  return { key, complement: true, values: new Set([...held.values, ...added.values]), atLeast, atMost, minValues };
}

function overlap(a: ValueSet, b: ValueSet): boolean {
  if (a.complement && b.complement) return intersection(a, b).complement;
  const [listed, other] = a.complement ? [b, a] : [a, b];
  for (const value of listed.values) if (allows(other, value)) return true;
  return false;
}

/** `held` itself, if nothing narrows it. */
export function narrowed(held: Requirements, added: Iterable<ValueSet>): Requirements {
  let result: Map<string, ValueSet> | undefined;
  for (const set of added) {
    const before = (result ?? held).get(set.key);
    const after = before ? intersection(before, set) : set;
    if (after === before) continue;
    result ??= new Map(held);
    result.set(set.key, after);
  }
  return result ?? held;
}

export function requirementsOf(written: readonly PoolRequirement[] = []): Requirements {
  return narrowed(NO_REQUIREMENTS, written.map(valueSetOf));
}

const ofLabels = new WeakMap<Labels, Requirements>();

export function requirementsOfLabels(labels: Labels): Requirements {
  return ensure(ofLabels, labels, () =>
    narrowed(
      NO_REQUIREMENTS,
      Object.entries(labels).map(([key, value]) => oneOf(key, [value])),
    ),
  );
}

/** Without `held`, the label is not known at all. */
export interface Conflict {
  wanted: ValueSet;
  held?: ValueSet;
}

export const ANY_KEY = (): boolean => true;
export const NO_KEY = (): boolean => false;

/** What keeps `wanted` from being met. `mayLack` tells the keys that `held` need not have. */
export function conflictOf(
  held: Requirements,
  wanted: Requirements,
  mayLack: (key: string) => boolean,
): Conflict | undefined {
  let clash: Conflict | undefined;
  for (const set of wanted.values()) {
    const own = held.get(set.key);
    if (!own) {
      if (!allowsAbsence(set) && !mayLack(set.key)) return { wanted: set };
    } else if (!overlap(own, set) && !(allowsAbsence(own) && allowsAbsence(set))) clash ??= { wanted: set, held: own };
  }
  return clash;
}

const MOST_SHOWN = 5;

/** As Karpenter prints it: `kubernetes.io/arch In [amd64 arm64]`. */
export function formatValueSet({ key, complement, values, atLeast, atMost, minValues }: ValueSet): string {
  const shown = [...values].sort();
  if (shown.length > MOST_SHOWN) shown.splice(MOST_SHOWN, Infinity, `and ${values.size - MOST_SHOWN} others`);
  const [unlisted, listed] = complement ? ["Exists", "NotIn"] : ["DoesNotExist", "In"];
  return [
    key,
    values.size === 0 ? unlisted : `${listed} [${shown.join(" ")}]`,
    atLeast !== undefined && `>=${atLeast}`,
    atMost !== undefined && `<=${atMost}`,
    minValues !== undefined && `minValues ${minValues}`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function formatRequirements(requirements: Requirements): string {
  const sets = [...requirements.values()].filter(({ key }) => key !== HOSTNAME);
  return sets.map(formatValueSet).sort().join(", ");
}

const identities = new WeakMap<ValueSet, string>();

/** Equal for sets that allow the same values. */
export function identityOf(set: ValueSet): string {
  return ensure(identities, set, () => [set.key, set.complement, set.atLeast, set.atMost, ...set.values].join());
}
