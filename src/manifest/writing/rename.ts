// Replaces private words one by one, so that names made from others, such as web-0 from web, still agree.
import type { KubeObject } from "../../model/objects.ts";
import { parseQuantity } from "../../model/quantity.ts";
import { type Rewording, strip } from "../dumps/strip.ts";
import { isPublicWord } from "./public-words.ts";
import { withoutOldAnnotation } from "./withhold.ts";

/** An address counts as one word. */
const WORD = /(?<![a-z\d])\d{1,3}(?:[-.]\d{1,3}){3}(?![a-z\d])|[\p{L}\p{N}]+/giu;
const NUMBER = /^\d+$/;

/** Numbers below this count things. Larger ones may be an account's or a tenant's. */
const SMALL = 100;

function rewordingWith(rename: (text: string) => string): Rewording {
  return {
    key: rename,
    value(text, schema, field) {
      if (field === "message") return "";
      if (schema.type === "scalar") return Number.isNaN(parseQuantity(text.replace(/%$/, ""), 0)) ? rename(text) : text;
      if (schema.choices?.includes(text)) return text;
      // A time or a duration: it has no word, and could not take one.
      return schema.format?.test("x1") === false && !/\p{L}{3}/u.test(text) ? text : rename(text);
    },
  };
}

/** The first number that is not among the ordinals of the names. */
function afterOrdinals(names: readonly string[]): number {
  const ordinals = new Set(names.map((name) => Number(/\d+$/.exec(name)?.[0])));
  let next = SMALL;
  while (ordinals.has(next)) next++;
  return next;
}

export interface Renaming {
  objects: KubeObject[];
  /** For a name that the run made, such as a pod's. */
  rename(text: string): string;
}

/**
 * Stripped copies. The new words sort as the old ones did, and the new numbers compare as they did, for Gt and Lt.
 * `made` are the names that the run makes, whose ordinals stay.
 */
export function renameAll(objects: readonly KubeObject[], made: readonly string[] = []): Renaming {
  const [words, numbers] = [new Set<string>(), new Set<string>()];
  const firstPrivate = afterOrdinals(made);
  function collect(text: string): string {
    for (const [word] of text.matchAll(WORD))
      if (NUMBER.test(word) ? Number(word) >= firstPrivate : !isPublicWord(word))
        (NUMBER.test(word) ? numbers : words).add(word);
    return text;
  }
  // The old annotation's rules stand in `spec.affinity` if they count.
  const plain = objects.map((object) => withoutOldAnnotation(strip(object)));
  for (const object of plain) strip(object, rewordingWith(collect));
  const width = Math.max(2, String(words.size).length);
  const aliases = new Map([
    ...[...words].sort().map((word, index) => [word, `x${String(index + 1).padStart(width, "0")}`] as const),
    ...[...numbers]
      .sort((a, b) => Number(a) - Number(b))
      .map((word, index) => [word, `${firstPrivate + index}`] as const),
  ]);
  const rename = (text: string): string => text.replace(WORD, (word) => aliases.get(word) ?? word);
  return { objects: plain.map((object) => strip(object, rewordingWith(rename))), rename };
}
