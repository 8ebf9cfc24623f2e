// One-line slips of typing. The parser stops a line or more after each, so each is confirmed by trying its mend.
import { parseEvents, YAMLException } from "js-yaml";
import type { TextEdit } from "../../model/diagnostic.ts";
import { LIMITS } from "../../model/limits.ts";
import { applyEdits } from "./draft.ts";
import { lineBreakOf, lineEnd, lineStart } from "./lines.ts";
import type { Remark } from "./remark.ts";

interface Line {
  start: number;
  text: string;
}

/** `edit` counts from the start of the line. */
interface Slip {
  message: string;
  title: string;
  edit: TextEdit;
}

const KEY = /^( *(?:- +)*)([A-Za-z][\w./-]*)/;
const NEAR_LINES = 4;
const MOST_COLUMNS = 6;

function inserting(at: number, insert: string, replaced = 0): TextEdit {
  return { start: at, end: at + replaced, insert };
}

function colon({ text }: Line): Slip[] {
  const [lead, , key] = KEY.exec(text) ?? [];
  if (!lead) return [];
  const rest = text.slice(lead.length);
  if (/^:[^\s/]/.test(rest)) {
    const message = `${key} needs a space after its colon.`;
    return [{ message, title: "Add the space", edit: inserting(lead.length + 1, " ") }];
  }
  if (/^ *(?::(?: |$))/.test(rest)) return [];
  const [wrong = ""] = /^ *[=;] */.exec(rest) ?? [];
  const edit = inserting(lead.length, wrong && wrong !== rest ? ": " : ":", wrong.length);
  return [{ message: `${key} needs a colon after it.`, title: "Add the colon", edit }];
}

function unclosed({ text }: Line): Slip[] {
  const bare = text.replace(/(?<=^|[\s[{,:])(?:"(?:[^"\\]|\\.)*"|'[^']*')/g, (quoted) => "x".repeat(quoted.length));
  const code = bare.replace(/(?:^|\s+)#.*/, "").trimEnd();
  const quote = /(?<=^\s*|[:,[{-]\s+|[[{,])["']/.exec(code);
  if (quote) {
    const isInBrackets = /[[{]/.test(code.slice(0, quote.index));
    const length = isInBrackets ? code.slice(quote.index).search(/\s*(?:[,\]}]|$)/) : code.length - quote.index;
    const message = "A quote is opened on this line and never closed.";
    return [{ message, title: "Close the quote", edit: inserting(quote.index + length, quote[0]) }];
  }
  const open: string[] = [];
  for (const mark of code.match(/[[\]{}]/g) ?? [])
    if ("[{".includes(mark)) open.unshift(mark === "[" ? "]" : " }");
    else open.shift();
  if (open.length === 0 || /[[{,]$/.test(code)) return [];
  const message = "A bracket is opened on this line and never closed.";
  return [{ message, title: "Close the bracket", edit: inserting(code.length, open.join("")) }];
}

function separator({ text }: Line, lineBreak: string): Slip[] {
  if (/^\s*(?:-{2,}|[–—]+-?)\s*$/.test(text)) {
    const message = "Objects are separated by exactly three dashes at the margin.";
    return [{ message, title: "Write ---", edit: inserting(0, "---", text.length) }];
  }
  const message = "Another object starts here. Objects need a --- line between them.";
  return text.startsWith("{") ? [{ message, title: "Add the --- line", edit: inserting(0, `---${lineBreak}`) }] : [];
}

function columnOfKey({ text }: Line): number {
  return /^ *(?:- +)*/.exec(text)?.[0].length ?? 0;
}

/** The columns of the keys around that it could stand beside, the nearest first. */
function indentation(line: Line, around: readonly Line[]): Slip[] {
  const [, lead = "", key] = KEY.exec(line.text) ?? [];
  if (!key || lead.includes("-")) return [];
  const columns = [...new Set(around.toReversed().map(columnOfKey))].filter((column) => column !== lead.length);
  const message = `${key} does not line up with the keys around it. Check its indentation.`;
  return columns
    .sort((a, b) => Math.abs(a - lead.length) - Math.abs(b - lead.length))
    .slice(0, MOST_COLUMNS)
    .map((column) => ({
      message,
      title: `Indent it by ${column} spaces`,
      edit: inserting(0, " ".repeat(column), lead.length),
    }));
}

/** Where the parser stops once the edit is made, in the text before it. Infinite if it does not. */
function reach(text: string, edit: TextEdit): number {
  try {
    parseEvents(applyEdits(text, [edit]), { maxDepth: LIMITS.nesting });
    return Number.POSITIVE_INFINITY;
  } catch (error) {
    const position = error instanceof YAMLException ? (error.mark?.position ?? 0) : 0;
    return position - edit.insert.length + (edit.end - edit.start);
  }
}

/** The slip that made the parser stop at `position`, if mending one lets it get well past there. */
export function slipBefore(text: string, position: number): Remark | undefined {
  const stop = lineEnd(text, position);
  const lines = [...text.slice(0, stop).matchAll(/^[ \t]*[^\s#].*/gm)].map(({ index, 0: line }) => ({
    start: index,
    text: line,
  }));
  const near = lines.slice(-NEAR_LINES).toReversed();
  const from = (chosen: readonly Line[], find: (line: Line) => Slip[]): (Slip & { line: Line })[] =>
    chosen.flatMap((line) => find(line).map((slip) => ({ ...slip, line })));
  const trials = [
    ...from(lines.toReversed(), unclosed).slice(0, NEAR_LINES),
    ...from(near, colon),
    ...from(lines.toReversed(), (line) => (line === lines[0] ? [] : separator(line, lineBreakOf(text)))).slice(0, 2),
    ...from(near.slice(0, 2), (line) => indentation(line, lines.slice(-NEAR_LINES * 4))),
  ];
  const tried = trials.map(({ line: { start }, edit, ...slip }) => {
    const placed = { ...edit, start: start + edit.start, end: start + edit.end };
    return { ...slip, start, edit: placed, reached: reach(text, placed) };
  });
  // A second slip further down may stop it again, but not on the very next line.
  const best =
    tried.find(({ reached }) => reached === Number.POSITIVE_INFINITY) ??
    tried.find(({ reached }) => lineStart(text, Math.min(reached, text.length)) > lineEnd(text, stop + 2) + 1);
  if (!best) return undefined;
  const { message, title, edit, start } = best;
  const end = lineEnd(text, start);
  const indent = text.slice(start, end).search(/\S/);
  return { severity: "error", code: "syntax", message, start: start + indent, end, fix: { title, edits: [edit] } };
}
