import { structuredPatch } from "diff";

export interface DiffHunk {
  /** Where it begins in the text as it is, from 1. */
  line: number;
  /** Each begins with `+`, `-` or a space. */
  lines: string[];
}

export function hunksBetween(before: string, after: string): DiffHunk[] {
  const ended = (text: string): string => (text.endsWith("\n") ? text : `${text}\n`);
  const { hunks } = structuredPatch("", "", ended(before), ended(after), "", "", { context: 2, stripTrailingCr: true });
  return hunks.map(({ oldStart, lines }) => ({ line: oldStart, lines }));
}
