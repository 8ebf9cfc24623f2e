// Admitted templates, remembered by the object that they were made from, for as long as that object lives.
import type { PodTemplate } from "../../scheduler/pod.ts";

interface Known {
  variant: string;
  template: PodTemplate;
}

/** A workload's pods as they are, and after a restart. */
const MOST_VARIANTS = 2;

export interface KnownTemplates {
  get(input: object, variant: string): PodTemplate | undefined;
  set(input: object, variant: string, template: PodTemplate): void;
}

let last: { rules: string; templates: KnownTemplates } | undefined;

/** `rules` stands for all else that admission depends on. Other rules start afresh. */
export function knownTemplates(rules: string): KnownTemplates {
  if (last?.rules === rules) return last.templates;
  const byInput = new WeakMap<object, Known[]>();
  const templates: KnownTemplates = {
    get: (input, variant) => byInput.get(input)?.find((known) => known.variant === variant)?.template,
    set(input, variant, template) {
      byInput.set(input, [{ variant, template }, ...(byInput.get(input) ?? [])].slice(0, MOST_VARIANTS));
    },
  };
  last = { rules, templates };
  return templates;
}
