import type { TextEdit } from "../../model/diagnostic.ts";

/** The edits must not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let from = 0;
  for (const { start, end, insert } of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(from, start) + insert;
    from = end;
  }
  return result + text.slice(from);
}

/** A text, with the edits that made it from the original: in order, and apart from each other. */
export interface Draft {
  text: string;
  edits: TextEdit[];
}

function growthOf(edits: readonly TextEdit[]): number {
  return edits.reduce((sum, { start, end, insert }) => sum + insert.length - (end - start), 0);
}

function withEdit({ text, edits }: Draft, edit: TextEdit): Draft {
  const [before, touched, after]: [TextEdit[], TextEdit[], TextEdit[]] = [[], [], []];
  let { start, end } = edit;
  let growth = 0;
  for (const earlier of edits) {
    const from = earlier.start + growth;
    const to = from + earlier.insert.length;
    growth += growthOf([earlier]);
    if (to < edit.start) before.push(earlier);
    else if (from > edit.end) after.push(earlier);
    else {
      touched.push(earlier);
      [start, end] = [Math.min(start, from), Math.max(end, to)];
    }
  }
  const merged = {
    start: start - growthOf(before),
    end: end - growthOf(before) - growthOf(touched),
    insert: text.slice(start, edit.start) + edit.insert + text.slice(edit.end, end),
  };
  return { text: applyEdits(text, [edit]), edits: [...before, merged, ...after] };
}

/** `edits` are against the draft's own text. */
export function redraft(draft: Draft, edits: readonly TextEdit[]): Draft {
  return edits.toSorted((a, b) => b.start - a.start).reduce(withEdit, draft);
}
