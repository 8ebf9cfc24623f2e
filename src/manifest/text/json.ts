import { LIMITS } from "../../model/limits.ts";
import { duplicateKeys } from "./duplicates.ts";
import type { Remark } from "./remark.ts";
import { LONGEST_TYPED } from "./scan.ts";
import { syntaxOf } from "./syntax.ts";
import { TOO_DEEP } from "./syntax-errors.ts";
import type { Fields } from "./value.ts";

/** Infinite if the value is nested too deep. */
function countKeys(value: unknown, depth: number): number {
  if (typeof value !== "object" || value === null) return 0;
  if (depth >= LIMITS.nesting - 1) return Number.POSITIVE_INFINITY;
  let count = 0;
  if (Array.isArray(value))
    for (let index = 0; index < value.length; index++) count += countKeys(value[index], depth + 1);
  else for (const key in value) count += 1 + countKeys((value as Fields)[key], depth + 1);
  return count;
}

/** What `JSON.parse` passes over in silence. */
export function remarksOnJson(text: string, value: unknown): Remark[] {
  const keys = countKeys(value, 0);
  if (keys === Number.POSITIVE_INFINITY)
    return [{ severity: "error", code: "limit", message: TOO_DEEP, start: 0, end: 1 }];
  // Counting is far cheaper than mapping the text, and the counts agree unless a key is repeated.
  const mayRepeat = text.length <= LONGEST_TYPED && (text.match(/[^\\]"\s*:/g)?.length ?? 0) > keys;
  return mayRepeat ? duplicateKeys(text, syntaxOf(text)) : [];
}

export function jsonError(text: string, { message }: SyntaxError): Remark {
  const start = Number(/position (\d+)/.exec(message)?.[1] ?? text.trimEnd().length);
  const advice = start >= text.trimEnd().length ? "It ends too early: is the file cut short?" : "It breaks here.";
  return { severity: "error", code: "syntax", message: `This is not valid JSON. ${advice}`, start, end: start };
}
