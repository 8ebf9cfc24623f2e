import type { Requirement } from "../model/pod.ts";
import { matches, type Selector } from "../model/selector.ts";
import type { Labelled, PodQuery } from "./pod.ts";

// No label key starts with a space, so a namespace's anchor is never a label's.
export function namespaceAnchor(namespace: string): string {
  return ` ${namespace}`;
}

const anchorsByLabels = new WeakMap<object, { namespace: string; anchors: readonly string[]; key: string }>();

/** `key` is equal for pods that no selector can tell apart. Every index asks this of every template, so it is kept. */
export function anchorsOfPod({ namespace, labels }: Labelled): { anchors: readonly string[]; key: string } {
  let known = anchorsByLabels.get(labels);
  if (known?.namespace !== namespace) {
    const anchors = [namespaceAnchor(namespace), ...Object.keys(labels).map((key) => `${key}=${labels[key]}`)];
    known = { namespace, anchors, key: anchors.join() };
    anchorsByLabels.set(labels, known);
  }
  return known;
}

export function anchorsOfSelector(selector: Selector): string[][] {
  if (!selector) return [[]];
  return selector
    .filter(({ operator }) => operator === "In")
    .map(({ key, values }) => [...new Set(values)].map((value) => `${key}=${value}`));
}

function keyOfRequirement({ key, operator, values = [] }: Requirement): string {
  return `${key} ${operator} ${values.join()}`;
}

export function keyOfSelector(selector: Selector): string {
  return selector ? selector.map(keyOfRequirement).sort().join(";") : "nothing";
}

export function inNamespace(namespace: string, selector: Selector): PodQuery {
  return {
    key: `${namespace}|${keyOfSelector(selector)}`,
    anchors: [...anchorsOfSelector(selector), [namespaceAnchor(namespace)]],
    matches: (pod) => pod.namespace === namespace && matches(selector, pod.labels),
  };
}

export function allOf(queries: readonly PodQuery[]): PodQuery {
  return {
    key: queries.map(({ key }) => key).join("&"),
    anchors: queries.flatMap(({ anchors }) => anchors),
    matches: (pod) => queries.every((query) => query.matches(pod)),
  };
}

export function withoutTerminating({ key, anchors, matches }: PodQuery): PodQuery {
  return { key: `live ${key}`, anchors, matches, skipsTerminating: true };
}
