// What to say about a value of the wrong type or form, and how to mend it.
import type { Path } from "../../model/field.ts";
import type { Format, Problem, Schema, SchemaOf } from "../schema/schema.ts";
import { HELM_ADVICE } from "../text/syntax-errors.ts";
import { isFields } from "../text/value.ts";
import { nearest } from "./nearest.ts";

export function nameOf(path: Path): string {
  const last = path.at(-1) ?? "This";
  return typeof last === "number" ? `Each entry of ${path.findLast((key) => typeof key === "string")}` : last;
}

function invalid(path: Path, message: string, fix?: Problem["fix"]): Problem {
  return { severity: "error", code: "invalid", message, path, fix };
}

function setting(path: Path, title: string, value: unknown): Problem["fix"] {
  return { title, rewrites: [{ set: path, value }] };
}

function shown(text: string): string {
  return JSON.stringify(text.length > 70 ? `${text.slice(0, 70)}…` : text);
}

/** No name or key is longer, so nothing longer is worth mending. */
const LONGEST_VALUE = 400;

/** Characters that came along with a copy from a web page. */
export function strayCharacters(path: Path, text: string): Problem | undefined {
  if (text.length > LONGEST_VALUE) return undefined;
  const clean = text.replace(/^[\s\u200b“”„‘’]+|[\s\u200b“”„‘’]+$/g, "");
  if (clean === text) return undefined;
  const fix = setting(path, `Write ${shown(clean)}`, clean);
  if (/[“”„‘’]/.test(text))
    return invalid(path, `${nameOf(path)} is in curly quotes, which become part of the value.`, fix);
  return invalid(path, `${nameOf(path)} starts or ends with a space, perhaps a non-breaking one.`, fix);
}

function placeholder(path: Path, text: string): Problem | undefined {
  if (text.includes("{{")) return invalid(path, `${nameOf(path)} holds a template's placeholder. ${HELM_ADVICE}`);
  return /\$[{(A-Z]/.test(text)
    ? invalid(path, `${nameOf(path)} holds a variable. Write its value in its place.`)
    : undefined;
}

export function wrongFormat(path: Path, text: string, { expects, test }: Format): Problem {
  const lower = text.toLowerCase().replaceAll("_", "-");
  const fix = test(lower) ? setting(path, `Write ${lower}`, lower) : undefined;
  const message = `${nameOf(path)} must be ${expects}${text ? `. ${shown(text)} is not` : ""}.`;
  return placeholder(path, text) ?? strayCharacters(path, text) ?? invalid(path, message, fix);
}

export function wrongKey(path: Path, key: string, { expects }: Format): Problem {
  return { ...invalid(path, `The key ${shown(key)} must be ${expects}.`), atKey: true };
}

/** Within braces, `app:web` is one key with no value. */
export function joinedPair(path: Path): Problem | undefined {
  const [, key] = /^([\w./-]+):\S/.exec(String(path.at(-1))) ?? [];
  return key ? { ...invalid(path, `${key} needs a space after its colon.`), atKey: true } : undefined;
}

const SYNONYMS = new Map([
  ["equal", "In"],
  ["equals", "In"],
  ["notequal", "NotIn"],
  ["notequals", "NotIn"],
  ["notexists", "DoesNotExist"],
  ["notexist", "DoesNotExist"],
  ["in", "Equal"],
]);

export function wrongChoice(path: Path, text: string, choices: readonly string[]): Problem {
  const synonym = choices.find((each) => each === SYNONYMS.get(text.toLowerCase()));
  const meant = synonym ?? (/\d/.test(text) ? undefined : nearest(text, choices));
  const listed = choices.join(", ").replace(/, (?=[^,]*$)/, " or ");
  const message = `${nameOf(path)} must be ${listed}, not ${shown(text)}.`;
  return placeholder(path, text) ?? invalid(path, message, meant ? setting(path, `Write ${meant}`, meant) : undefined);
}

export function outOfRange(path: Path, value: number, { min, max }: SchemaOf<"integer" | "number">): Problem {
  const bound = value < min ? min : max;
  const message = `${nameOf(path)} must be at ${value < min ? "least" : "most"} ${bound.toLocaleString("en")}.`;
  return invalid(path, message, Math.abs(bound) <= 100 ? setting(path, `Write ${bound}`, bound) : undefined);
}

const EXPECTED: Record<Schema["type"], string> = {
  string: "text",
  integer: "a whole number",
  number: "a number",
  boolean: "true or false",
  scalar: "a number or text",
  list: "a list, with a dash before each entry",
  dictionary: "a mapping of keys to values",
  struct: "a mapping of fields",
  kinds: "a whole object",
  open: "a mapping",
};

export function wrongType(path: Path, value: unknown, schema: Schema): Problem {
  const { type } = schema;
  const must = `${nameOf(path)} must be ${EXPECTED[type]}`;
  if (value === null)
    return invalid(path, `${must}, and this one is empty.`, {
      title: "Remove the empty entry",
      rewrites: [{ remove: path }],
    });
  // Quotes would not mend `wait: 300`.
  if (schema.type === "string" && Number.isSafeInteger(value) && schema.format?.test(String(value)) === false)
    return wrongFormat(path, String(value), schema.format);
  if (type === "string" && typeof value !== "object") {
    const message = `${must}, but without quotes this is read as ${typeof value === "number" ? "a number" : value}.`;
    return invalid(path, message, { title: "Put it in quotes", rewrites: [{ quote: path }] });
  }
  if (typeof value === "string") {
    const isNumber = (type === "integer" || type === "number") && /^-?\d+(\.\d+)?$/.test(value);
    const isFlag = type === "boolean" && /^(true|false)$/i.test(value);
    const meant = isNumber ? Number(value) : value.toLowerCase() === "true";
    if (isNumber || isFlag)
      return invalid(path, `${must}, but in quotes this is text.`, setting(path, "Remove the quotes", meant));
    const template = placeholder(path, value);
    if (template) return template;
    if (/^[\w./-]+[:=]\S/.test(value) && (type === "dictionary" || type === "struct"))
      return invalid(path, `${must}. Write each as key: value, with a space after the colon.`);
    const [, key = ""] = /^([\w./-]+) +\S/.exec(value) ?? [];
    if (key && (type === "dictionary" || (schema.type === "struct" && schema.fields.has(key))))
      return invalid(path, `${key} needs a colon after it.`);
  }
  if (type === "list")
    return invalid(path, `${must}.`, { title: "Make it a list", rewrites: [{ move: path, to: [...path, 0], value }] });
  if (
    Array.isArray(value) &&
    (type === "struct" || type === "dictionary") &&
    value.length > 0 &&
    value.every(isFields)
  ) {
    const merged = Object.fromEntries(value.flatMap(Object.entries));
    const loses = Object.keys(merged).length < value.flatMap(Object.keys).length;
    return invalid(path, `${must}, not a list.`, loses ? undefined : setting(path, "Remove the dashes", merged));
  }
  if (schema.type === "struct" && schema.required.length > 0)
    return invalid(path, `${must}, such as { ${schema.required.map((name) => `${name}: …`).join(", ")} }.`);
  return invalid(path, `${must}.`);
}
