// Follows the affinity terms of pkg/scheduler/framework/types.go, and the merging in pkg/registry/core/pod/strategy.go.
import type { Path } from "../model/field.ts";
import type { Labels, PodAffinityTerm, PodSpec, Requirement, TopologySpreadConstraint } from "../model/pod.ts";
import { labelOf, matches, type Selector, selectorOf } from "../model/selector.ts";
import type { Traits } from "../model/traits.ts";
import { PREFERRED, REQUIRED } from "../model/well-known.ts";
import type { AffinityTerm, Labelled, PodQuery, SpreadConstraint } from "./pod.ts";
import { anchorsOfSelector, inNamespace, keyOfSelector, namespaceAnchor, withoutTerminating } from "./query.ts";

/** Stands for an empty topology key, which the annotation took as "the same node, zone or region". */
export const ANY_FAILURE_DOMAIN = "node, zone or region";

interface Namespaces {
  names: readonly string[];
  selector: Selector;
}

const EVERY_NAMESPACE: Namespaces = { names: [], selector: [] };

/** A listed pod's selector has these merged in already, so what it says of the keys is replaced, not added to. */
function mergeLabelKeys(selector: Selector, labels: Labels, operator: "In" | "NotIn", keys: string[] = []): Selector {
  if (!selector || keys.length === 0) return selector;
  const added = keys.flatMap((key): Requirement[] => {
    const value = labelOf(labels, key);
    return value === undefined ? [] : [{ key, operator, values: [value] }];
  });
  const isReplaced = (old: Requirement): boolean =>
    old.operator === operator && added.some(({ key }) => key === old.key);
  return [...selector.filter((requirement) => !isReplaced(requirement)), ...added];
}

function namespacesOf(term: PodAffinityTerm, own: string, { schedulingFramework }: Traits): Namespaces {
  // In the annotation an empty list meant all.
  if (!schedulingFramework && term.namespaces?.length === 0) return EVERY_NAMESPACE;
  const selector = selectorOf(term.namespaceSelector);
  const names = term.namespaces ?? [];
  return { names: names.length === 0 && !selector ? [own] : [...new Set(names)], selector };
}

function covers({ names, selector }: Namespaces, namespace: string, namespaceLabels: Labels): boolean {
  return names.includes(namespace) || matches(selector, namespaceLabels);
}

function queryOf(namespaces: Namespaces, selector: Selector): PodQuery {
  const anchors = anchorsOfSelector(selector);
  if (!namespaces.selector) anchors.push(namespaces.names.map(namespaceAnchor));
  return {
    key: `${namespaces.names.join()}|${keyOfSelector(namespaces.selector)}|${keyOfSelector(selector)}`,
    anchors,
    matches: (pod) => covers(namespaces, pod.namespace, pod.namespaceLabels) && matches(selector, pod.labels),
  };
}

function compileTerm(
  term: PodAffinityTerm,
  { anti, weight, path }: { anti: boolean; weight: number; path: Path },
  pod: Labelled,
  traits: Traits,
): AffinityTerm {
  const required = weight === 0;
  const matching = mergeLabelKeys(selectorOf(term.labelSelector), pod.labels, "In", term.matchLabelKeys);
  const selector = mergeLabelKeys(matching, pod.labels, "NotIn", term.mismatchLabelKeys);
  const written = namespacesOf(term, pod.namespace, traits);
  // kubernetes#141526: the incoming pod's namespaceSelector is also tried on empty labels.
  const asIncoming = traits.namespaceSelectorTriesNoLabels && matches(written.selector, {}) ? EVERY_NAMESPACE : written;
  // 1.5 filled an existing pod's omitted namespaces with the newcomer's, so its anti-affinity reached them all.
  const asExisting = traits.repelsAcrossNamespaces && anti && required && !term.namespaces ? EVERY_NAMESPACE : written;
  const existing = queryOf(asExisting, selector);
  const topologyKey = term.topologyKey || (traits.schedulingFramework ? "" : ANY_FAILURE_DOMAIN);
  return {
    anti,
    required,
    weight,
    topologyKey,
    selector,
    path,
    existing,
    incoming: asIncoming === asExisting ? existing : queryOf(asIncoming, selector),
    covers: (namespace, namespaceLabels) => covers(asIncoming, namespace, namespaceLabels),
    key: `${anti} ${weight} ${topologyKey} ${existing.key}`,
  };
}

export function affinityTermsOf({ affinity }: PodSpec, pod: Labelled, traits: Traits): AffinityTerm[] {
  const terms: AffinityTerm[] = [];
  for (const section of ["podAffinity", "podAntiAffinity"] as const) {
    const anti = section === "podAntiAffinity";
    affinity?.[section]?.[REQUIRED]?.forEach((term, i) => {
      terms.push(compileTerm(term, { anti, weight: 0, path: ["affinity", section, REQUIRED, i] }, pod, traits));
    });
    affinity?.[section]?.[PREFERRED]?.forEach(({ weight, podAffinityTerm }, i) => {
      terms.push(
        compileTerm(podAffinityTerm, { anti, weight, path: ["affinity", section, PREFERRED, i] }, pod, traits),
      );
    });
  }
  return terms;
}

export function spreadConstraintOf(
  constraint: TopologySpreadConstraint,
  namespace: string,
  selector: Selector,
  path?: Path,
): SpreadConstraint {
  // An empty selector counts no pod, though the incoming pod still matches it.
  const query = withoutTerminating(inNamespace(namespace, selector?.length ? selector : null));
  const {
    maxSkew,
    topologyKey,
    whenUnsatisfiable,
    minDomains = 1,
    nodeAffinityPolicy = "Honor",
    nodeTaintsPolicy = "Ignore",
  } = constraint;
  return {
    maxSkew,
    topologyKey,
    whenUnsatisfiable,
    minDomains,
    nodeAffinityPolicy,
    nodeTaintsPolicy,
    selector,
    query,
    path,
  };
}

export function spreadConstraintsOf({ topologySpreadConstraints = [] }: PodSpec, pod: Labelled): SpreadConstraint[] {
  return topologySpreadConstraints.map((constraint, i) => {
    const selector = mergeLabelKeys(selectorOf(constraint.labelSelector), pod.labels, "In", constraint.matchLabelKeys);
    return spreadConstraintOf(constraint, pod.namespace, selector, ["topologySpreadConstraints", i]);
  });
}
