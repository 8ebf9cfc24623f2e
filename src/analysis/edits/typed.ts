// Values as they are typed into a form.
import type { Quantity } from "../../model/pod.ts";

/** A whole number is written without quotes. */
export function quantityOf(typed: string): Quantity {
  return /^[1-9]\d{0,8}$/.test(typed) ? Number(typed) : typed;
}

/** The parts of `a, b c`. */
export function wordsOf(typed: string): string[] {
  return typed.split(/[\s,]+/).filter(Boolean);
}

/** Of `key=value, key=value`. A key alone has an empty value. */
export function labelsOf(typed: string): Record<string, string> {
  const pairs = wordsOf(typed.replace(/\s*[=:]\s*/g, "=")).map((pair) => pair.split("="));
  return Object.fromEntries(pairs.map(([key, ...value]) => [key, value.join("=")]));
}

/** `key-` takes a label off, as in kubectl. */
export function labelChangesOf(typed: string): Record<string, string | null> {
  const entries = Object.entries(labelsOf(typed));
  return Object.fromEntries(
    entries.map(([key, value]) => (key.endsWith("-") ? [key.slice(0, -1), null] : [key, value])),
  );
}
