// Finds where documents and list items lie, without parsing them.
import type { Span } from "./lines.ts";
import { skipTrivia } from "./syntax.ts";

/** Trying out a mend means parsing again, and nobody types a longer document than this. */
export const LONGEST_TYPED = 1_000_000;

const [QUOTE, BACKSLASH, OPEN_BRACE, CLOSE_BRACE, OPEN_BRACKET, CLOSE_BRACKET] = [34, 92, 123, 125, 91, 93];

function endOfString(text: string, start: number): number {
  for (let at = text.indexOf('"', start + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let slashes = 0;
    while (text.charCodeAt(at - slashes - 1) === BACKSLASH) slashes++;
    if (slashes % 2 === 0) return at + 1;
  }
  return text.length;
}

/** The end of the JSON value that starts at `start`. */
export function endOfJson(text: string, start: number): number {
  if (!/["{[]/.test(text.charAt(start))) return start + (/^[^\s,\]}]*/.exec(text.slice(start))?.[0].length ?? 0);
  let depth = 0;
  let at = start;
  do {
    const code = text.charCodeAt(at);
    at = code === QUOTE ? endOfString(text, at) : at + 1;
    if (code === OPEN_BRACE || code === OPEN_BRACKET) depth++;
    else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) depth--;
  } while (depth > 0 && at < text.length);
  return at;
}

/** The items of a List in valid JSON. */
export function* jsonItems(text: string): Generator<Span> {
  const afterMark = (offset: number): number => skipTrivia(text, skipTrivia(text, offset) + 1);
  let at = skipTrivia(text, 0);
  if (text[at] === "{") {
    at = afterMark(at);
    while (at < text.length && !text.startsWith('"items"', at))
      at = afterMark(endOfJson(text, afterMark(endOfJson(text, at))));
    at = afterMark(at + '"items"'.length);
  }
  while (text[at] === "[" || text[at] === ",") {
    const start = afterMark(at);
    const end = endOfJson(text, start);
    yield { start, end };
    at = skipTrivia(text, end);
  }
}

/** The items of a List in block YAML, each from the start of its dash's line. None if it is written otherwise. */
export function* yamlItems(text: string): Generator<Span> {
  const head = /^items:[ \t]*\r?\n(?=( *)- )/m.exec(text);
  if (!head) return;
  const indent = head[1] ?? "";
  const outdented = new RegExp(`\\n {0,${indent.length}}[^\\s#]`, "g");
  let start = head.index + head[0].length;
  while (text.startsWith(`${indent}-`, start)) {
    outdented.lastIndex = start;
    const end = (outdented.exec(text)?.index ?? text.length - 1) + 1;
    yield { start, end };
    start = end;
  }
}

export interface Section extends Span {
  /** Outside the code fences of a text that has some. */
  outsideFence: boolean;
}

/** The stretches between `---` lines and Markdown fences. kubectl too splits a text before it parses any of it. */
export function sectionsOf(text: string): Section[] {
  const sections: Section[] = [];
  let start = Number(text.startsWith("\uFEFF"));
  let fences = 0;
  for (const match of text.matchAll(
    /(?:^\uFEFF?|\n\uFEFF?)(?:(```.*)|(?:---|\.\.\.)(?=\s|$))(?:[ \t]*\r?\n\uFEFF)?/g,
  )) {
    sections.push({
      start,
      end: Math.max(start, match.index + Number(text[match.index] === "\n")),
      outsideFence: fences % 2 === 0,
    });
    if (match[1]) fences++;
    start = match.index + match[0].length;
  }
  sections.push({ start, end: text.length, outsideFence: fences % 2 === 0 });
  return fences > 0 ? sections : sections.map((section) => ({ ...section, outsideFence: false }));
}
