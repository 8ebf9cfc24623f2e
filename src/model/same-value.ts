// Comparing what was written with what an API server made of it.
import { amountOf } from "./quantity.ts";

/** What the API server fills in, or drops, by field name. */
const DEFAULTS = new Map<string, unknown>([
  ["protocol", "TCP"],
  ["schedulerName", "default-scheduler"],
  ["operator", "Equal"],
  ["hostNetwork", false],
  ["hostPID", false],
  ["hostIPC", false],
  ["hostPort", 0],
  ["readOnly", false],
  ["initialDelaySeconds", 0],
  ["stdin", false],
  ["stdinOnce", false],
  ["tty", false],
  ["volumeMode", "Filesystem"],
]);

const RESOURCE_LISTS = ["requests", "limits", "overhead"];
/** These say something even when they are empty. */
const MEANT_EMPTY = ["selector", "labelSelector", "namespaceSelector", "emptyDir"];

/** One line for each value that is not empty or a default, with its path. The order of keys makes no difference. */
function factsOf(value: unknown, path = "", key = "", parent = ""): string[] {
  if (value == null || value === "" || DEFAULTS.get(key) === value) return [];
  if (typeof value !== "object") {
    const isQuantity = RESOURCE_LISTS.includes(parent) || key === "sizeLimit";
    return [`${path}=${isQuantity ? amountOf(key, String(value)) : value}`];
  }
  const facts = Object.entries(value).flatMap(([name, inner]) => factsOf(inner, `${path}/${name}`, name, key));
  return MEANT_EMPTY.includes(key) ? [path, ...facts] : facts;
}

/** Whether all that `part` says is so in `whole`. */
export function containsValue(whole: unknown, part: unknown): boolean {
  const facts = new Set(factsOf(whole));
  return factsOf(part).every((fact) => facts.has(fact));
}

export function sameValue(a: unknown, b: unknown): boolean {
  return containsValue(a, b) && containsValue(b, a);
}
