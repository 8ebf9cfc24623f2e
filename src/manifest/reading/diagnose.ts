// Gives problems their place in the text, and their fixes as edits.
import type { Diagnostic } from "../../model/diagnostic.ts";
import type { Location } from "../manifest.ts";
import type { Span } from "../text/lines.ts";
import type { Remark } from "../text/remark.ts";
import { rewrite } from "../writing/rewrite.ts";
import type { LocatedProblem } from "./candidate.ts";
import { find } from "./object-source.ts";

const MOST_SHOWN = 200;
const RANK = { error: 0, warning: 1, info: 2 };

function remarkOn({ source, problem: { severity, code, message, path, atKey, fix } }: LocatedProblem): Remark {
  const found = find(source, path);
  const remark = { severity, code, message, ...(atKey || !found.exact ? found.key : found.mark) };
  const patched = fix && rewrite(source, fix.rewrites);
  return fix && patched && "edits" in patched && patched.edits.length > 0
    ? { ...remark, fix: { title: fix.title, edits: patched.edits } }
    : remark;
}

/** A dump repeats one warning for every pod. */
function withoutRepeats(problems: readonly LocatedProblem[]): LocatedProblem[] {
  const counts = new Map<string, number>();
  return problems.filter(({ problem: { severity, message } }) => {
    counts.set(message, (counts.get(message) ?? 0) + 1);
    return severity === "error" || (counts.get(message) ?? 0) <= 10;
  });
}

/** In the order of the text. A value that is shared through an alias is marked once. */
export function diagnose(
  remarks: readonly Remark[],
  problems: readonly LocatedProblem[],
  locationOf: (span: Span) => Location,
): Diagnostic[] {
  const severityOf = (each: Remark | LocatedProblem): number =>
    RANK[("problem" in each ? each.problem : each).severity];
  const all = [...remarks, ...withoutRepeats(problems)].sort((a, b) => severityOf(a) - severityOf(b));
  const shown = all.slice(0, MOST_SHOWN).map((each) => ("problem" in each ? remarkOn(each) : each));
  if (all.length > MOST_SHOWN) {
    const message = `Only ${MOST_SHOWN} problems are shown. There are more.`;
    shown.push({ severity: "info", code: "limit", message, start: 0, end: 0 });
  }
  const once = new Map(shown.map((remark) => [`${remark.start} ${remark.message}`, remark]));
  return [...once.values()]
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, ...said }) => {
      const { line, column, endLine, endColumn } = locationOf({ start, end });
      return { ...said, line, column, endLine, endColumn };
    });
}
