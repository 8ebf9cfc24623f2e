import type { Fix } from "../api/answers.ts";
import type { Input } from "./input.ts";

const LONGEST_LINE = 500;

function fixLines(
  { title, givesUp, warnings, controlPlane, leaves, diff }: Fix,
  number: number,
  input: Input,
): string[] {
  const details = [
    `Gives up: ${givesUp}`,
    ...warnings.map((warning) => `Beware: ${warning}`),
    ...leaves.map((problem) => `Leaves: ${problem}`),
    controlPlane ? "Needs control-plane access." : "Needs no control-plane access.",
    ...diff.flatMap(({ line, lines }) => {
      const place = input.locate(line);
      // A dump may be one line of many megabytes.
      const isLegible = lines.every(({ length }) => length <= LONGEST_LINE);
      return [
        `@@ ${place.file}:${place.line}`,
        ...(isLegible ? lines : ["The lines are too long to show. --json has the mended text."]),
      ];
    }),
  ];
  return [`${number}. ${title}`, ...details.map((line) => `   ${line}`)];
}

/** A paragraph each. */
export function fixesLines(fixes: readonly Fix[], input: Input): string[][] {
  return fixes.map((fix, index) => fixLines(fix, index + 1, input));
}
