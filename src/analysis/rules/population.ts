import type { ClusterState, PodSelectingRule, PodState, TemplateState } from "../../cluster/results/cluster-state.ts";
import { ensure, groupBy } from "../../model/collections.ts";
import type { FieldRef, Path } from "../../model/field.ts";
import { labelOf, matches, type Selector } from "../../model/selector.ts";
import type { WrittenTemplate } from "./templates.ts";
import type { PodTerm, SpreadTerm } from "./terms.ts";

/** Pods made from one template: a rule selects all of them or none. */
export interface Replicas {
  template: TemplateState;
  source: FieldRef;
  pods: PodState[];
}

function isSamePath(a: Path, b: Path): boolean {
  return a.length === b.length && a.every((step, index) => step === b[index]);
}

/** A state's pods, indexed so that a rule is answered without reading every pod. */
export class Population {
  readonly all: Replicas[];
  readonly #byObject: Map<string, Replicas[]>;
  readonly #byLabel = new Map<string, Map<string | undefined, Replicas[]>>();

  constructor({ pods }: ClusterState) {
    this.all = [...groupBy(pods, (pod) => pod.template)].map(([template, alike]) => ({
      template,
      source: alike[0]!.source,
      pods: alike,
    }));
    this.#byObject = groupBy(this.all, ({ source }) => source.object);
  }

  /** What was made from a written template, the newest revision last. */
  madeFrom({ specField }: WrittenTemplate): Replicas[] {
    return this.#byObject.get(specField.object)?.filter(({ source }) => isSamePath(source.path, specField.path)) ?? [];
  }

  /** A term as the scheduler compiled it, with `matchLabelKeys` merged in. */
  ruleOf(template: WrittenTemplate, { field }: PodTerm | SpreadTerm): PodSelectingRule | undefined {
    const path = field.path.slice(template.specField.path.length);
    return this.madeFrom(template)
      .at(-1)
      ?.template.rules.find((rule) => isSamePath(rule.path, path));
  }

  #candidates(selector: Selector): readonly Replicas[] {
    if (!selector) return [];
    const narrowing = selector.find(({ operator }) => operator === "In");
    if (!narrowing) return this.all;
    const { key, values } = narrowing;
    const byValue = ensure(this.#byLabel, key, () =>
      groupBy(this.all, ({ template }) => labelOf(template.labels, key)),
    );
    return [...new Set(values)].flatMap((value) => byValue.get(value) ?? []);
  }

  selected(rule: Selection): Replicas[] {
    return this.#candidates(rule.selector).filter((replicas) => selects(rule, replicas));
  }

  /** The first that every one of the rules selects. */
  find(...rules: [Selection, ...Selection[]]): Replicas | undefined {
    return this.#candidates(rules[0].selector).find((replicas) => rules.every((rule) => selects(rule, replicas)));
  }
}

const populations = new WeakMap<ClusterState, Population>();

/** The warnings and each move of the cursor ask about the same state. */
export function populationOf(clusterState: ClusterState): Population {
  return ensure(populations, clusterState, () => new Population(clusterState));
}

export type Selection = Pick<PodSelectingRule, "selector" | "covers">;

function selects(rule: Selection, { template }: Replicas): boolean {
  return rule.covers(template.namespace) && matches(rule.selector, template.labels);
}
