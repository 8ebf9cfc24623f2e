// Writes new values in the manner of the text around them.
import {
  COLLECTION_STYLE,
  DEFAULT_SCALAR_STYLE_RULES,
  dump,
  type Node,
  SCALAR_STYLE,
  type ScalarLayout,
  visit,
} from "js-yaml";
import { lineBreakOf } from "./lines.ts";

export interface Manner {
  isJson: boolean;
  lineBreak: string;
  /** One level of a JSON text; empty if it is all on one line. */
  jsonIndent: string;
  /** Whether a dash stands in its key's column, as kubectl writes it. */
  flushDashes: boolean;
  /** Whether every string in braces is quoted, as in KYAML. */
  quotesAll: boolean;
}

export function mannerOf(text: string, isJson: boolean): Manner {
  const [, outer = "", inner = ""] = /^([ \t]*)[{[]\r?\n([ \t]*)/m.exec(text) ?? [];
  const [, keyIndent = "", dashIndent] = /^([ -]*)\w+:\r?\n( *)- /m.exec(text) ?? [];
  return {
    isJson,
    lineBreak: lineBreakOf(text),
    jsonIndent: inner.slice(outer.length),
    flushDashes: keyIndent.length === dashIndent?.length,
    quotesAll: /\bkind: "/.test(text),
  };
}

/** Block YAML that is carried to a new place with its comments. */
export class Verbatim {
  readonly lines: string[];
  readonly value: unknown;

  /** `column` is where the first line started. */
  constructor(text: string, column: number, value: unknown) {
    const margin = new RegExp(`^ {0,${column}}`);
    this.lines = text.split(/\r?\n/).map((line) => line.replace(margin, ""));
    this.value = value;
  }

  toJSON(): unknown {
    return this.value;
  }
}

export function hasMembers(value: unknown): boolean {
  return typeof value === "object" && value !== null && Object.keys(value).length > 0;
}

/** Every line after the first is indented. */
export function hang(lines: readonly string[], indent: string, { lineBreak }: Pick<Manner, "lineBreak">): string {
  return lines.map((line, index) => (index > 0 && line ? indent + line : line)).join(lineBreak);
}

/** A string that is spread over lines would swallow a comment that follows it. */
function quoteLineBreaks(layout: ScalarLayout): void {
  if (layout.node.value.includes("\n")) layout.style = SCALAR_STYLE.DOUBLE_QUOTED;
}

const STYLE = {
  lineWidth: -1,
  quoteStyle: "double",
  flowBracketPadding: true,
  scalarStyleRules: [quoteLineBreaks, ...Object.values(DEFAULT_SCALAR_STYLE_RULES)],
} as const;

export function renderFlow(value: unknown, manner: Manner, indent?: string): string {
  if (manner.isJson)
    return hang(
      JSON.stringify(value, null, indent === undefined ? "" : manner.jsonIndent).split("\n"),
      indent ?? "",
      manner,
    );
  // Inside brackets the library picks only the scalar styles that are safe anywhere.
  const listed = dump([JSON.parse(JSON.stringify(value))], { ...STYLE, flowLevel: 0, forceQuotes: manner.quotesAll });
  return listed.trim().slice(1, -1).trim();
}

const PLACEHOLDER = "verbatim.invalid/placeholder";

const LONGEST_INLINE = 50;

/** Puts a few short scalars on their key's line. A spec stays open, since more will be added to it. */
function compact(node: Node): void {
  for (const { key, value } of node.kind === "mapping" ? node.items : []) {
    if ((value.kind !== "mapping" && value.kind !== "sequence") || key.kind !== "scalar" || key.value === "spec")
      continue;
    const parts = value.kind === "mapping" ? value.items.flatMap((item) => [item.key, item.value]) : value.items;
    const widths = parts.map((part) =>
      part.kind === "scalar" && part.value !== PLACEHOLDER ? part.value.length + 2 : Infinity,
    );
    if (widths.reduce((sum, width) => sum + width, 0) <= LONGEST_INLINE) value.style = COLLECTION_STYLE.FLOW;
  }
}

export function renderBlock(value: unknown, { flushDashes }: Pick<Manner, "flushDashes">): string[] {
  let verbatim: Verbatim | undefined;
  const json = JSON.stringify(value, function (this: Record<string, unknown>, key: string, plain: unknown): unknown {
    const original = this[key];
    if (!(original instanceof Verbatim)) return plain;
    verbatim = original;
    return PLACEHOLDER;
  });
  const lines = dump(JSON.parse(json), {
    ...STYLE,
    seqNoIndent: flushDashes,
    transform: (documents) => visit(documents, compact),
  })
    .replace(/^([ -]*[\w./-]+: )\[ (.*) \]$/gm, "$1[$2]")
    .replace(/\n$/, "")
    .split("\n");
  return lines.flatMap((line) => {
    if (!verbatim || !line.endsWith(PLACEHOLDER)) return line;
    const lead = line.slice(0, -PLACEHOLDER.length);
    const column = /^(?: |- )*/.exec(lead)?.[0].length ?? 0;
    const isKey = column < lead.length;
    const indent = " ".repeat(column + (isKey && !(flushDashes && Array.isArray(verbatim.value)) ? 2 : 0));
    const [first = "", ...rest] = verbatim.lines.map((carried) => carried && indent + carried);
    return isKey ? [lead.trimEnd(), first, ...rest] : [lead + first.trimStart(), ...rest];
  });
}

/** As kubectl writes them. */
export function renderDocuments(objects: readonly object[]): string {
  return objects.map((object) => dump(object, { ...STYLE, seqNoIndent: true, noRefs: true })).join("---\n");
}
