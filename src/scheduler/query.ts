import type { Labels, Requirement } from "../model/pod.ts";
import { matches, type Selector } from "../model/selector.ts";
import type { Anchored, PodQuery } from "./pod.ts";

// No label key starts with a space, so a namespace's anchor is never a label's.
export function namespaceAnchor(namespace: string): string {
  return ` ${namespace}`;
}

export function anchorsOfPod(namespace: string, labels: Labels): Anchored {
  const anchors = [namespaceAnchor(namespace), ...Object.keys(labels).map((key) => `${key}=${labels[key]}`)];
  return { anchors, labelsKey: anchors.join() };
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
