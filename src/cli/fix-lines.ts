import type { Fix } from "../api/answers.ts";
import type { Input } from "./input.ts";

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
      return [`@@ ${place.file}:${place.line}`, ...lines];
    }),
  ];
  return [`${number}. ${title}`, ...details.map((line) => `   ${line}`)];
}

/** A paragraph each. */
export function fixesLines(fixes: readonly Fix[], input: Input): string[][] {
  return fixes.map((fix, index) => fixLines(fix, index + 1, input));
}
