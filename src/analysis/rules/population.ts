import type { Census, CensusPod, CensusTemplate, PodRule } from "../../cluster/census.ts";
import type { FieldRef } from "../../model/field.ts";
import { labelOf, matches, type Selector } from "../../model/selector.ts";
import type { WrittenTemplate } from "./templates.ts";
import type { PodTerm, SpreadTerm } from "./terms.ts";

/** Pods made from one template: a rule selects all of them or none. */
export interface Replicas {
  template: CensusTemplate;
  source: FieldRef;
  pods: CensusPod[];
}

export function addTo<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

function keyOf({ object, path }: FieldRef): string {
  return `${object} ${path.join(".")}`;
}

/** A census's pods, indexed so that a rule is answered without reading every pod. */
export class Population {
  readonly all: Replicas[];
  readonly #byObject = new Map<string, Replicas[]>();
  readonly #byLabel = new Map<string, Map<string, Replicas[]>>();

  constructor({ pods }: Census) {
    const byTemplate = new Map<CensusTemplate, Replicas>();
    for (const pod of pods) {
      const known = byTemplate.get(pod.template);
      if (known) known.pods.push(pod);
      else byTemplate.set(pod.template, { template: pod.template, source: pod.source, pods: [pod] });
    }
    this.all = [...byTemplate.values()];
    for (const replicas of this.all) addTo(this.#byObject, replicas.source.object, replicas);
  }

  /** The newest revision made from a written template, if it has pods. */
  replicasOf({ specField }: WrittenTemplate): Replicas | undefined {
    return this.#byObject.get(specField.object)?.findLast(({ source }) => keyOf(source) === keyOf(specField));
  }

  /** A term as the scheduler compiled it, with `matchLabelKeys` merged in. */
  ruleOf(template: WrittenTemplate, { field }: PodTerm | SpreadTerm): PodRule | undefined {
    const path = field.path.slice(template.specField.path.length).join(".");
    return this.replicasOf(template)?.template.rules.find((rule) => rule.path.join(".") === path);
  }

  /** By the value of a label, for those that have it. */
  labelled(key: string): ReadonlyMap<string, Replicas[]> {
    let byValue = this.#byLabel.get(key);
    if (!byValue) {
      byValue = new Map();
      for (const replicas of this.all) {
        const value = labelOf(replicas.template.labels, key);
        if (value !== undefined) addTo(byValue, value, replicas);
      }
      this.#byLabel.set(key, byValue);
    }
    return byValue;
  }

  #candidates(selector: Selector): readonly Replicas[] {
    if (!selector) return [];
    const narrowing = selector.find(({ operator }) => operator === "In");
    if (!narrowing) return this.all;
    const byValue = this.labelled(narrowing.key);
    return [...new Set(narrowing.values)].flatMap((value) => byValue.get(value) ?? []);
  }

  selected(rule: Selection): Replicas[] {
    return this.#candidates(rule.selector).filter((replicas) => selects(rule, replicas));
  }

  /** The first that every one of the rules selects. */
  find(...rules: [Selection, ...Selection[]]): Replicas | undefined {
    return this.#candidates(rules[0].selector).find((replicas) => rules.every((rule) => selects(rule, replicas)));
  }
}

export type Selection = Pick<PodRule, "selector" | "covers">;

function selects(rule: Selection, { template }: Replicas): boolean {
  return rule.covers(template.namespace) && matches(rule.selector, template.labels);
}
