import type { Requirement } from "./pod.ts";
import type { Selector } from "./selector.ts";

const KEY = "[\\w./-]+";
const PRESENCE = new RegExp(`^(!?)\\s*(${KEY})$`);
const COMPARISON = new RegExp(`^(${KEY})\\s*(==|!=|=|<|>)\\s*([\\w.-]*)$`);
const MEMBERSHIP = new RegExp(`^(${KEY})\\s+(in|notin)\\s*\\(([\\w\\s.,-]*)\\)$`);

const OPERATORS: Readonly<Record<string, Requirement["operator"]>> = {
  "=": "In",
  "==": "In",
  in: "In",
  "!=": "NotIn",
  notin: "NotIn",
  ">": "Gt",
  "<": "Lt",
};

function requirementOf(text: string): Requirement | undefined {
  const [, not, name] = PRESENCE.exec(text) ?? [];
  if (name) return { key: name, operator: not ? "DoesNotExist" : "Exists" };
  const [, key, sign = "", values = ""] = COMPARISON.exec(text) ?? MEMBERSHIP.exec(text) ?? [];
  return key ? { key, operator: OPERATORS[sign]!, values: values.split(",").map((value) => value.trim()) } : undefined;
}

/** Reads the syntax of `kubectl -l`. Null if the text is no selector. */
export function parseSelector(text = ""): Selector {
  if (text.trim() === "") return [];
  const requirements = text.split(/,(?![^(]*\))/).map((part) => requirementOf(part.trim()));
  return requirements.every((requirement) => requirement !== undefined) ? requirements : null;
}
