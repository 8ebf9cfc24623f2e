// What people and tools put between the lines of a manifest. It is blanked in place, so that no offset moves.
import { lineStart, type Span } from "./lines.ts";

const DOTS = String.raw`(?:\.{3,}|…+|(?:\. ){2,}\.)`;
const MARK = String.raw`(?:${DOTS}|[[({<] ?(?:${DOTS}|snip(?:ped)?|omitted|truncated) ?[\])}>])`;
/** A line of its own, perhaps as a list item or a comment, or a key's whole value. */
const ELISION = new RegExp(
  String.raw`(?<=^[ \t]*)(?:[-#] *)?${MARK},?(?=[ \t]*(?:#.*)?$)|(?<=: +)${MARK}(?=[ \t]*$)`,
  "gm",
);
const NEXT_DOCUMENT = /(?:\s+|#.*)*(?:$|---|%|["{\s]*(?:apiVersion|kind)"?:)/y;
const POD_LOGS = /^==== START logs for .*====$[\s\S]*?^==== END logs for .*====$|^Cluster info dumped to .*/gm;

function blank(text: string): string {
  return text.replace(/[^\r\n]/g, " ");
}

/** `kubectl cluster-info dump` prints each container's log between its lists. */
export function withoutPodLogs(text: string): string {
  return text.includes("==== START logs for ") ? text.replace(POD_LOGS, blank) : text;
}

function indentOf(line: string): number {
  return line.search(/\S/);
}

/** A script or a log may have dots of its own. */
function isInBlockScalar(text: string, offset: number): boolean {
  const start = lineStart(text, offset);
  let depth = indentOf(text.slice(start, offset + 1));
  for (let end = start - 1; end > 0 && depth > 0; end = lineStart(text, end) - 1) {
    const line = text.slice(lineStart(text, end), end);
    if (indentOf(line) < 0 || indentOf(line) >= depth) continue;
    if (/[:-] +[|>][-+\d]*\s*$/.test(line)) return true;
    depth = indentOf(line);
  }
  return false;
}

/** At the margin, and with nothing of the same object after it, `...` is YAML's own end of a document. */
function endsDocument(text: string, { start, end }: Span): boolean {
  NEXT_DOCUMENT.lastIndex = end;
  return text.slice(start, end) === "..." && lineStart(text, start) === start && NEXT_DOCUMENT.test(text);
}

/** No snippet has more, and looking above each one takes time. */
const MOST_ELISIONS = 200;

/** The text without the marks that stand for cut lines, and the offsets where they stood. */
export function withoutElisions(text: string): { text: string; cuts: number[] } {
  const cuts: number[] = [];
  let seen = 0;
  const blanked = text.replace(ELISION, (mark: string, start: number) => {
    if (++seen > MOST_ELISIONS) return mark;
    if (endsDocument(text, { start, end: start + mark.length }) || isInBlockScalar(text, start)) return mark;
    cuts.push(start);
    return mark.startsWith("#") ? mark : blank(mark);
  });
  return { text: blanked, cuts };
}

/** Where cuts leave the indentation with gaps: the runs of lines that can each be parsed alone. */
export function runsBetween(text: string, cuts: readonly number[]): Span[] {
  const runs: (Span & { indent: number })[] = [];
  for (const { index: start, 0: line } of text.matchAll(/^.*\S.*/gm)) {
    if (/^\s*#/.test(line)) continue;
    const [run, indent, end] = [runs.at(-1), indentOf(line), start + line.length];
    if (run && indent >= run.indent && !cuts.some((cut) => cut >= run.end && cut < start)) run.end = end;
    else runs.push({ start, end, indent });
  }
  return runs;
}
