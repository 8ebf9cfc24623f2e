import type { Manifest } from "../manifest/manifest.ts";

export interface LineSpan {
  line: number;
  endLine: number;
  /** Where it starts and ends, if its lines hold more than the answer and so must stay in sight. */
  columns?: [start: number, end: number];
}

/** A goal's task and hint tell the answer as surely as the reveal does. */
const TELLING = ["reveal", "versus", "goals"];

/** The parts of the text that give a lesson's answer away. */
export function answerLines(manifest: Manifest): LineSpan[] {
  const spanOf = (key: string): Required<LineSpan>[] => {
    const field = { object: "Scenario", path: ["spec", "lesson", key] };
    const location = manifest.isWritten(field) ? manifest.locate(field) : undefined;
    if (!location) return [];
    const { line, column, endLine, endColumn } = location;
    // A block that ends with its newline ends in the first column of the next line.
    if (endColumn === 1) return [{ line, endLine: endLine - 1, columns: [column, Number.MAX_SAFE_INTEGER] }];
    return [{ line, endLine, columns: [column, endColumn] }];
  };
  const asked = ["intro", "predict"].flatMap(spanOf);
  const isApart = ({ line, endLine }: LineSpan): boolean =>
    line > 1 && asked.every((other) => other.endLine < line || endLine < other.line);
  return TELLING.flatMap(spanOf)
    .map(({ columns, ...lines }): LineSpan => (isApart(lines) ? lines : { ...lines, columns }))
    .sort((a, b) => a.line - b.line);
}
