import type { Labels } from "../../model/pod.ts";
import { labelOf } from "../../model/selector.ts";

/** What turns one set of labels into another. A null label is taken off. */
export function labelChanges(from: Labels, to: Labels): Record<string, string | null> {
  const keys = [...new Set([...Object.keys(from), ...Object.keys(to)])];
  const differing = keys.filter((key) => labelOf(from, key) !== labelOf(to, key));
  return Object.fromEntries(differing.map((key) => [key, labelOf(to, key) ?? null]));
}
