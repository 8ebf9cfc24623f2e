import type { Path } from "../../model/field.ts";
import type { Document } from "./documents.ts";
import { lineStart, type Span, startsLine } from "./lines.ts";
import { jsonItems, yamlItems } from "./scan.ts";
import { type SyntaxNode, syntaxOf } from "./syntax.ts";

/** The least text that can be parsed by itself to find a value: its document, or one item of a long List. */
export interface Region {
  /** The offset of `text` in the whole. */
  start: number;
  text: string;
  isJson: boolean;
  syntax: SyntaxNode;
  /** From the root of `syntax` to the value. */
  path: Path;
}

const LONG_DOCUMENT = 20_000;

interface Mapped {
  whole?: SyntaxNode;
  items: Span[];
  rest: Iterator<Span>;
}

const mapped = new WeakMap<Document, Mapped>();

function itemRegion(document: Document, known: Mapped, index: number, within: Path): Region | undefined {
  while (known.items.length <= index) {
    const item = known.rest.next();
    if (item.done) return undefined;
    known.items.push(item.value);
  }
  const item = known.items[index]!;
  const start = startsLine(document.text, item.start) ? lineStart(document.text, item.start) : item.start;
  const text = document.text.slice(start, item.end);
  const { isJson } = document;
  // An alias may lead to another item.
  if (!isJson && /[:-] \*\w/.test(text)) return undefined;
  return {
    start: document.start + start,
    text,
    isJson,
    syntax: syntaxOf(text),
    path: isJson ? within : [0, ...within],
  };
}

export function regionOf(document: Document, path: Path): Region {
  const { start, text, isJson } = document;
  const known = mapped.get(document) ?? { items: [], rest: isJson ? jsonItems(text) : yamlItems(text) };
  mapped.set(document, known);
  const [index, ...within] = path[0] === "items" ? path.slice(1) : path;
  const item = text.length > LONG_DOCUMENT && typeof index === "number" && itemRegion(document, known, index, within);
  if (item) return item;
  known.whole ??= syntaxOf(text);
  return { start, text, isJson, syntax: known.whole, path };
}
