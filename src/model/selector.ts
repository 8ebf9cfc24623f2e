import type { LabelSelector, Labels, NodeSelector, NodeSelectorTerm, Requirement } from "./pod.ts";

/** Requirements that must all hold, so an empty list matches everything. Null matches nothing. */
export type Selector = readonly Requirement[] | null;

/** Label keys are the user's, so `constructor` must not find the prototype's. */
export function labelOf(labels: Labels, key: string): string | undefined {
  const value = labels[key];
  return typeof value === "string" ? value : undefined;
}

export function equalTo(labels: Labels = {}): Requirement[] {
  return Object.entries(labels).map(([key, value]) => ({ key, operator: "In", values: [value] }));
}

export function selectorOf(selector: LabelSelector | undefined): Selector {
  return selector ? [...equalTo(selector.matchLabels), ...(selector.matchExpressions ?? [])] : null;
}

const INTEGER = /^[+-]?\d+$/;

export function meets({ key, operator, values = [] }: Requirement, labels: Labels): boolean {
  const value = labelOf(labels, key);
  if (value === undefined) return operator === "NotIn" || operator === "DoesNotExist";
  switch (operator) {
    case "In":
      return values.includes(value);
    case "NotIn":
      return !values.includes(value);
    case "Exists":
      return true;
    case "DoesNotExist":
      return false;
    case "Gt":
    case "Lt": {
      const [bound = ""] = values;
      if (!INTEGER.test(value) || !INTEGER.test(bound)) return false;
      return operator === "Gt" ? BigInt(value) > BigInt(bound) : BigInt(value) < BigInt(bound);
    }
  }
}

export function matches(selector: Selector, labels: Labels): boolean {
  return selector?.every((requirement) => meets(requirement, labels)) ?? false;
}

interface NamedNode {
  name: string;
  labels: Labels;
}

/** An empty term matches no node. */
export function matchesNodeTerm(
  { matchExpressions = [], matchFields = [] }: NodeSelectorTerm,
  node: NamedNode,
): boolean {
  if (matchExpressions.length + matchFields.length === 0) return false;
  return matches(matchExpressions, node.labels) && matches(matchFields, { "metadata.name": node.name });
}

export function matchesNodeSelector({ nodeSelectorTerms }: NodeSelector, node: NamedNode): boolean {
  return nodeSelectorTerms.some((term) => matchesNodeTerm(term, node));
}

/** In the syntax of `kubectl -l`. */
export function formatRequirement({ key, operator, values = [] }: Requirement): string {
  switch (operator) {
    case "In":
      return values.length === 1 ? `${key}=${values[0]}` : `${key} in (${values.join(", ")})`;
    case "NotIn":
      return values.length === 1 ? `${key}!=${values[0]}` : `${key} notin (${values.join(", ")})`;
    case "Exists":
      return key;
    case "DoesNotExist":
      return `!${key}`;
    case "Gt":
      return `${key}>${values[0]}`;
    case "Lt":
      return `${key}<${values[0]}`;
  }
}

/** For reading: an Exists that an In implies is left out. */
export function formatSelector(selector: Selector): string {
  if (!selector) return "no pod";
  const implied = ({ key, operator }: Requirement): boolean =>
    operator === "Exists" && selector.some((other) => other.key === key && other.operator === "In");
  return (
    [...new Set(selector.filter((requirement) => !implied(requirement)).map(formatRequirement))].join(", ") || "any pod"
  );
}

export function formatNodeTerm({ matchExpressions = [], matchFields = [] }: NodeSelectorTerm): string {
  return [...matchExpressions, ...matchFields].map(formatRequirement).join(", ") || "an empty term";
}
