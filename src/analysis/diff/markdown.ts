// A change's verdict as a pull request comment. It holds no manifest and no dump.
import type { Fix } from "../fixes/fixes.ts";
import type { Diff, DiffFinding } from "./result.ts";
import { basisSentence, diffSentence, tableCells } from "./words.ts";

export interface CommentOptions {
  /** Names the place of a line of the text after the change. Left out, "line 12". */
  placeOf?(line: number): string;
  /** A page that shows the change. */
  link?: string | undefined;
  title?: string | undefined;
}

const MOST_ITEMS = 15;
const MOST_FIX_LINES = 40;

const UNPRINTABLE = /(?!\t)[\p{Cc}\p{Bidi_Control}]/gu;

/** Users' words stay words: no markup, link, table cell, line break or mention can come of them. */
function escaped(words: string): string {
  return words
    .replace(UNPRINTABLE, " ")
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>|~&#$]|:(?=\/\/)|(?<=www)\./g, "\\$&")
    .replaceAll("@", "@\u2060");
}

function capped(lines: readonly string[], more: (count: number) => string): string {
  return [...lines.slice(0, MOST_ITEMS), ...(lines.length > MOST_ITEMS ? [more(lines.length - MOST_ITEMS)] : [])].join(
    "\n",
  );
}

function tableOf({ rows }: Diff): string | undefined {
  const [head, ...body] = tableCells(rows);
  const row = (cells: readonly string[]): string => `| ${cells.join(" | ")} |`;
  const changedInBold = (cell: string, column: number): string =>
    column > 0 && cell.includes("→") ? `**${escaped(cell)}**` : escaped(cell);
  const lines = body.map((cells) => row(cells.map(changedInBold)));
  return head && [row(head), row(head.map(() => "---")), capped(lines, (count) => row([`${count} more`]))].join("\n");
}

/** The fence is longer than any run of backticks inside, so nothing inside can end it. */
function fenced(lines: readonly string[]): string {
  const text = lines.map((line) => line.replace(UNPRINTABLE, " ")).join("\n");
  const fence = "`".repeat(Math.max(3, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));
  return `${fence}diff\n${text}\n${fence}`;
}

/** Only the lines that change: those around them may hold anything, a password too. */
function fixOf({ title, givesUp, leaves, diff }: Fix, placeOf: (line: number) => string): string {
  const lines = diff.flatMap(({ line, lines }) => {
    const first = lines.findIndex((text) => !text.startsWith(" "));
    return [`@@ ${placeOf(line + first)} @@`, ...lines.filter((text) => !text.startsWith(" "))];
  });
  const left = leaves.length > 0 ? ` It leaves: ${leaves.join(" ")}` : "";
  const edit = lines.length <= MOST_FIX_LINES ? `\n\n${fenced(lines)}` : "";
  return `**Tested fix:** ${escaped(`${title}. ${givesUp}${left}`)}${edit}`;
}

export function commentOf(
  diff: Diff,
  { placeOf = (line) => `line ${line}`, link, title }: CommentOptions = {},
): string {
  const { passed, worse, better, already, cautions, unchecked, fix, notes } = diff;
  const itemOf = ({ message, line, refusal }: DiffFinding): string =>
    `- ${escaped(line ? `${message} (${placeOf(line)})` : message)}${refusal ? `\n  - ${escaped(refusal)}` : ""}`;
  const listOf = (findings: readonly DiffFinding[]): string =>
    capped(findings.map(itemOf), (count) => `- ${count} more`);
  const section = (title: string, findings: readonly DiffFinding[]): string | false =>
    findings.length > 0 && `**${title}**\n\n${listOf(findings)}`;
  const folded = (title: string, findings: readonly DiffFinding[]): string | false =>
    findings.length > 0 &&
    `<details><summary>${title} (${findings.length})</summary>\n\n${listOf(findings)}\n\n</details>`;
  const open = unchecked.filter(({ inChange }) => inChange);
  const mark = (worse.length > 0 && "❌") || (open.length > 0 ? "⚠️" : "✅");
  const basis = escaped([basisSentence(diff), ...notes].join(" "));
  const blocks = [
    `### ${mark} ${diffSentence(diff, passed)}`,
    title && `**${escaped(title)}**`,
    tableOf(diff),
    section("Worse", worse),
    fix && fixOf(fix, placeOf),
    section("Not checked", open),
    section("Worth knowing", cautions),
    section("Better", better),
    folded("Already wrong before this change", already),
    folded(
      "Not checked, outside this change",
      unchecked.filter(({ inChange }) => !inChange),
    ),
    link ? `${basis} [Open in Affinity Playground](<${link}>)` : basis,
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
