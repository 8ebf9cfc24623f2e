import type { Manifest } from "../manifest/manifest.ts";

export interface LineSpan {
  line: number;
  endLine: number;
}

/** A goal's task and hint tell the answer as surely as the reveal does. */
const TELLING = ["reveal", "versus", "goals"];

/** The lines that give a lesson's answer away. One that is shared with the question cannot be hidden. */
export function answerLines(manifest: Manifest): LineSpan[] {
  const spanOf = (key: string): LineSpan[] => {
    const field = { object: "Scenario", path: ["spec", "lesson", key] };
    const location = manifest.isWritten(field) ? manifest.locate(field) : undefined;
    if (!location) return [];
    // A block that ends with its newline ends in the first column of the next line.
    return [{ line: location.line, endLine: location.endLine - Number(location.endColumn === 1) }];
  };
  const asked = ["intro", "predict"].flatMap(spanOf);
  return TELLING.flatMap(spanOf)
    .filter(({ line, endLine }) => line > 1 && asked.every((other) => other.endLine < line || endLine < other.line))
    .sort((a, b) => a.line - b.line);
}
