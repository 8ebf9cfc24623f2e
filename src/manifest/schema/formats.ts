import { parseDuration } from "../../model/duration.ts";
import { LIMITS } from "../../model/limits.ts";
import type { Format } from "./schema.ts";

function matching(pattern: RegExp, longest: number, expects: string): Format {
  return { test: (text) => text.length <= longest && pattern.test(text), expects };
}

const LABEL = "[a-z0-9](?:[-a-z0-9]*[a-z0-9])?";
const SUBDOMAIN = `${LABEL}(?:\\.${LABEL})*`;
const WORD = "[A-Za-z0-9](?:[-\\w.]{0,61}[A-Za-z0-9])?";
const ENDS = "starting and ending with a letter or digit";

export const DNS_LABEL = matching(new RegExp(`^${LABEL}$`), 63, `at most 63 lower-case letters, digits and -, ${ENDS}`);

export const DNS_SUBDOMAIN = matching(
  new RegExp(`^${SUBDOMAIN}$`),
  253,
  `lower-case letters, digits, - and ., ${ENDS}`,
);

export const LABEL_KEY = matching(
  new RegExp(`^(?:${SUBDOMAIN}/)?${WORD}$`),
  317,
  "a label key such as app or example.com/tier: at most 63 letters, digits, -, _ and . after an optional prefix",
);

export const LABEL_VALUE = matching(
  new RegExp(`^(?:${WORD})?$`),
  63,
  `at most 63 letters, digits, -, _ and ., ${ENDS}`,
);

export const NAMESPACED_NAME = matching(new RegExp(`^(?:${LABEL}/)?${SUBDOMAIN}$`), 317, "a name, or namespace/name");

export const NOT_EMPTY: Format = { test: (text) => text !== "", expects: "filled in" };

export const TIMESTAMP = matching(
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/,
  40,
  "a time such as 2025-01-31T12:00:00Z",
);

export const DURATION: Format = {
  test: (text) => text.length < 40 && parseDuration(text) <= LIMITS.waitSeconds,
  expects: `a duration such as 90s, 15m or 1h30m, of at most ${LIMITS.waitSeconds / 3600}h`,
};

/** Go does not tell an empty string from a missing one. */
export function orEmpty({ test, expects }: Format): Format {
  return { test: (text) => text === "" || test(text), expects };
}

export function format(pattern: RegExp, expects: string): Format {
  return { test: (value) => value.length < 200 && pattern.test(value), expects };
}
