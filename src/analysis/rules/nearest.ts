import { distance } from "fastest-levenshtein";
import { type FieldRef, within } from "../../model/field.ts";
import type { LabelSelector, Labels, Requirement } from "../../model/pod.ts";
import { labelOf, meets } from "../../model/selector.ts";
import { shortKey } from "./terms.ts";
import type { Mend } from "./warning.ts";

const FAR = Number.POSITIVE_INFINITY;

/** The edit distance, if it is small enough to be a slip: `web` is near `wbe`, but `a` is not near `b`. */
function slip(written: string, actual: string): number {
  const edits = distance(written.toLowerCase(), actual.toLowerCase());
  const isShuffled = [...written].sort().join() === [...actual].sort().join();
  // Names that differ by a number or a last letter, as zones do, are different on purpose.
  const stem = (name: string): string => name.replace(/(\d+[a-z]?|\b[a-z])$/, "");
  if (edits > 0 && stem(written) === stem(actual) && written !== stem(written)) return FAR;
  return edits <= 2 && (isShuffled || edits * 3 <= Math.max(written.length, actual.length)) ? edits : FAR;
}

function keySlip(written: string, actual: string): number {
  return Math.min(slip(written, actual), 1 + slip(shortKey(written), shortKey(actual)));
}

export function nearestKey(written: string, keys: Iterable<string>): string | undefined {
  const [nearest] = [...keys].sort((a, b) => Math.sign(keySlip(written, a) - keySlip(written, b)) || 0);
  return nearest !== undefined && keySlip(written, nearest) < FAR ? nearest : undefined;
}

/** A requirement, with the place where it is written: a label of a map, or an entry of `matchExpressions`. */
export interface WrittenRequirement extends Requirement {
  field: FieldRef;
  isLabel: boolean;
}

export function writtenLabels(labels: Labels, field: FieldRef): WrittenRequirement[] {
  return Object.entries(labels).map(([key, value]) => ({
    key,
    operator: "In",
    values: [value],
    field: within(field, key),
    isLabel: true,
  }));
}

export function writtenRequirements(
  { matchLabels = {}, matchExpressions = [] }: LabelSelector,
  field: FieldRef,
): WrittenRequirement[] {
  return [
    ...writtenLabels(matchLabels, within(field, "matchLabels")),
    ...matchExpressions.map((requirement, index) => ({
      ...requirement,
      field: within(field, "matchExpressions", index),
      isLabel: false,
    })),
  ];
}

export interface NearLabel {
  /** `key=value`, or the key alone. */
  label: string;
  mend: Mend;
}

function respelt({ field, isLabel, ...written }: WrittenRequirement, key: string, value: string): NearLabel {
  const label = written.operator === "Exists" ? key : `${key}=${value}`;
  const changes: Mend["changes"] = [];
  if (key === written.key) changes.push({ op: "set", field: isLabel ? field : within(field, "values", 0), value });
  else if (!isLabel) changes.push({ op: "set", field: within(field, "key"), value: key });
  else
    changes.push(
      { op: "set", field: { ...field, path: [...field.path.slice(0, -1), key] }, value },
      { op: "remove", field },
    );
  return { label, mend: { title: `Select ${label}`, changes } };
}

/** The label that one requirement was most likely meant to ask for, among those who meet all the others. */
export function nearestLabel(
  requirements: readonly WrittenRequirement[],
  candidates: Iterable<Labels>,
): NearLabel | undefined {
  let best: { edits: number; near: NearLabel } | undefined;
  for (const labels of candidates) {
    const [unmet, ...others] = requirements.filter((requirement) => !meets(requirement, labels));
    if (!unmet || others.length > 0 || (unmet.operator !== "In" && unmet.operator !== "Exists")) continue;
    const consider = (key: string, value: string, edits: number): void => {
      if (edits < (best?.edits ?? FAR)) best = { edits, near: respelt(unmet, key, value) };
    };
    const actual = labelOf(labels, unmet.key);
    if (actual !== undefined) consider(unmet.key, actual, slip(unmet.values?.[0] ?? "", actual));
    for (const [key, value] of Object.entries(labels)) {
      if (unmet.operator === "Exists") consider(key, value, keySlip(unmet.key, key));
      // The right value under quite another key is still a good lead: `app` for `app.kubernetes.io/name`.
      else if (unmet.values?.includes(value))
        consider(key, value, Math.min(keySlip(unmet.key, key), /^(true|false|\d*)$/.test(value) ? FAR : 3));
    }
  }
  return best?.near;
}
