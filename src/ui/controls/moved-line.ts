import { type Change, diffLines } from "diff";

/** Past this many changed lines it is another text, and looking takes long. */
const MOST_CHANGES = 500;

// Every link on the page asks about the same two texts.
let last: { before: string; after: string; changes: Change[] } | undefined;

/** Where a line of `before` is in `after`. One that was changed or removed gives the place of the change. */
export function movedLine(line: number, before: string, after: string): number {
  if (last?.before !== before || last.after !== after)
    last = { before, after, changes: diffLines(before, after, { maxEditLength: MOST_CHANGES }) ?? [] };
  let [old, now] = [1, 1];
  for (const { added, removed, count } of last.changes) {
    if (!added && line < old + count) return removed ? now : now + line - old;
    if (!added) old += count;
    if (!removed) now += count;
  }
  return now + line - old;
}
