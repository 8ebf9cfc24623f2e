// Says why a text does not parse in terms of what the person did, which the parser's own message seldom does.
import { parseEvents, type YAMLException } from "js-yaml";
import type { TextEdit } from "../../model/diagnostic.ts";
import { LIMITS } from "../../model/limits.ts";
import { applyEdits } from "./draft.ts";
import { lineBreakOf, lineEnd } from "./lines.ts";
import type { Remark } from "./remark.ts";
import { LONGEST_TYPED } from "./scan.ts";
import { slipBefore } from "./slips.ts";
import { nodesIn, skipTrivia, syntaxOf } from "./syntax.ts";

export const HELM_ADVICE = "Render the chart with helm template and paste the result.";
export const TOO_DEEP = `Values are nested more than ${LIMITS.nesting} deep, which is the limit.`;

function parses(text: string, edits: readonly TextEdit[]): boolean {
  try {
    return parseEvents(applyEdits(text, edits), { maxDepth: LIMITS.nesting }).length > 0;
  } catch {
    return false;
  }
}

function replacing(text: string, pattern: RegExp, replace: (found: string) => string): TextEdit[] {
  return [...text.matchAll(pattern)].map(({ index, 0: found }) => ({
    start: index,
    end: index + found.length,
    insert: replace(found),
  }));
}

function mended(code: string, message: string, title: string, edits: TextEdit[]): Remark | undefined {
  const [first] = edits;
  return first && { severity: "error", code, message, start: first.start, end: first.end, fix: { title, edits } };
}

function helmBraces(text: string): Remark | undefined {
  const match = /^[^#"'\n]*?(\{\{.*?\}\})/m.exec(text);
  if (!match?.[1]) return undefined;
  const end = match.index + match[0].length;
  const message = `${match[1]} is a template's placeholder, and its value is not known here. ${HELM_ADVICE}`;
  return { severity: "error", code: "helm-template", message, start: end - match[1].length, end };
}

function oddSpaces(text: string): Remark | undefined {
  const edits = replacing(text, /[\u00a0\u2007\u202f\u200b\ufeff]/g, (found) =>
    /[\u200b\ufeff]/.test(found) ? "" : " ",
  );
  const message =
    "This is a non-breaking or zero-width space, as web pages and chat tools leave. YAML needs plain ones.";
  return mended("odd-space", message, "Replace them with plain spaces", edits);
}

function curlyQuotes(text: string): Remark | undefined {
  const edits = replacing(text, /[“”„‘’]/g, (found) => (/[‘’]/.test(found) ? "'" : '"'));
  return mended(
    "curly-quotes",
    "These are curly quotes. YAML and JSON need straight ones.",
    "Straighten the quotes",
    edits,
  );
}

function tabs(text: string): Remark | undefined {
  // An editor that turns spaces into tabs leaves only runs that are shorter than one tab.
  const widths = [2, 4, 8].toSorted(
    (a, b) => Number(text.includes(" ".repeat(a))) - Number(text.includes(" ".repeat(b))),
  );
  const trials = widths.map((width) =>
    replacing(text, /^ *\t[ \t]*/gm, (indent) =>
      " ".repeat([...indent].reduce((column, mark) => column + (mark === "\t" ? width - (column % width) : 1), 0)),
    ),
  );
  const edits = trials.find((trial) => parses(text, trial)) ?? trials[0] ?? [];
  return mended(
    "tab",
    "This line is indented with a tab. YAML allows only spaces.",
    "Replace the tabs with spaces",
    edits,
  );
}

/** Selecting from a key onwards leaves out the first line's indentation and keeps that of the others. */
function lostIndent(text: string): Remark | undefined {
  const start = skipTrivia(text, 0);
  const end = lineEnd(text, start);
  const depths = [...text.slice(end).matchAll(/\n( *)[^\s#]/g)].map((match) => match[1]?.length ?? 0);
  const depth = depths.reduce((least, each) => Math.min(least, each), depths[0] ?? 0);
  const margin = new RegExp(`(?<=\\n) {${depth}}`, "g");
  const edits = replacing(text, margin, () => "").filter((edit) => edit.start > end);
  if (depth === 0 || !parses(text, edits)) return undefined;
  const message = "The first line lost its indentation when it was copied, and the lines below kept theirs.";
  return {
    severity: "error",
    code: "indentation",
    message,
    start,
    end,
    fix: { title: "Line up the indentation", edits },
  };
}

function shellPrompt(text: string): Remark | undefined {
  const edits = replacing(text, /^(?:\S*[$%>❯] )?(?:kubectl|oc|helm|kustomize|cat) .*\r?\n|^EOF$/gm, () => "");
  return mended("shell-prompt", "This is a command that was copied with the text.", "Remove the command", edits);
}

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|(?<=^|[\s,{["])(?:\/\/(.*)|\/\*((?:[^*]|\*(?!\/)){0,2000})\*\/)/gm;

function slashComments(text: string): Remark | undefined {
  const edits = [...text.matchAll(STRING_OR_COMMENT)].flatMap(({ index: start, 0: found, 1: line, 2: block }) => {
    if (line === undefined && block === undefined) return [];
    const gap = /\S/.test(text.charAt(start - 1)) ? " " : "";
    const words = line ?? `${block?.replace(/\s+/g, " ")}${lineBreakOf(text)} `;
    return { start, end: start + found.length, insert: `${gap}#${words}` };
  });
  return mended("comment", "JSON has no comments, and those of YAML start with #.", "Start the comments with #", edits);
}

const PLAIN_WORDS: readonly (readonly [RegExp, string])[] = [
  [
    /indent/,
    "This line does not line up with those above it. Check its indentation, and quote a value that holds “: ”.",
  ],
  [/missed comma/, "A comma is missing before this, or a bracket above is not closed."],
  [/within a flow collection/, "A bracket is opened and never closed. Is the text cut short?"],
  [/within a (single|double) quoted/, "A quote is opened and never closed."],
  [/multiline key|colon is missed|expected ':'/, "A key near here has no colon, or no space after its colon."],
  [
    /document separator/,
    "This does not belong to what stands above it. Check its indentation, or put --- between them.",
  ],
  [
    /unidentified alias/,
    "No anchor of this name stands above it in the same document. Quote a value that starts with *.",
  ],
  [/non-printable|null byte/, "This is a control character. Is the file binary, or saved as UTF-16?"],
];

function limitPassed(reason: string): string | undefined {
  if (reason.startsWith("nesting exceeded")) return TOO_DEEP;
  if (!/^(aliases|merge keys) exceeded/.test(reason)) return undefined;
  return `Aliases would add more than ${LIMITS.aliasExpansion.toLocaleString("en")} values, which is the limit.`;
}

/** Worth saying even if mending them is not enough. The others also occur, harmlessly, within strings. */
const CERTAIN: ReadonlySet<string> = new Set(["odd-space", "tab", "shell-prompt"]);

export function syntaxError(text: string, { reason, mark }: YAMLException): Remark {
  const start = Math.min(mark?.position ?? 0, text.trimEnd().length);
  const at = { severity: "error", start, end: lineEnd(text, start) } as const;
  const limit = limitPassed(reason);
  if (limit) return { ...at, code: "limit", message: limit };
  const causes =
    text.length > LONGEST_TYPED
      ? []
      : [oddSpaces(text), curlyQuotes(text), tabs(text), lostIndent(text), shellPrompt(text), slashComments(text)];
  const cause =
    causes.find((remark) => remark?.fix && parses(text, remark.fix.edits)) ??
    helmBraces(text) ??
    causes.find((remark) => remark && CERTAIN.has(remark.code) && remark.start <= at.end) ??
    (text.length > LONGEST_TYPED ? undefined : slipBefore(text, start));
  const message = PLAIN_WORDS.find(([pattern]) => pattern.test(reason))?.[1] ?? `This is not valid YAML: ${reason}.`;
  return cause ?? { ...at, code: "syntax", message };
}

/** Odd spaces, curly quotes and comments can also parse, as parts of keys. */
export function disguisedKeys(text: string): Remark | undefined {
  const root = syntaxOf(text);
  const words = [...nodesIn(root)].flatMap((node) => {
    if (node === root && node.kind === "scalar") return node.value;
    if (node.kind === "mapping") return node.members.map(({ key }) => String(key));
    return node.kind === "scalar" && node.style === "plain" && /^\S*[:-]\u00a0/.test(node.value) ? node.value : [];
  });
  if (words.some((word) => /[\u00a0\u2007\u202f\u200b]/.test(word))) return oddSpaces(text);
  if (words.some((word) => /^\/[/*].* /.test(word))) return slashComments(text);
  return words.some((word) => /^[“„‘]/.test(word)) ? curlyQuotes(text) : undefined;
}
