import type { Command } from "commander";
import { fixesSentence } from "../../api/answer-words.ts";
import { type Fix, fix } from "../../api/answers.ts";
import type { Input } from "../input.ts";
import { paragraphs } from "../layout.ts";
import { scenarioCommand } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines, type VerdictFlags } from "../unchecked.ts";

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

export function fixCommand(): Command {
  return scenarioCommand<VerdictFlags>(
    "fix",
    "print small edits that mend what is wrong, each proved by running it",
    (input, { seed, namespace, allowUnchecked }) => {
      const data = fix(input.text, { seed, namespace, allowUnchecked });
      const lines = (): string[] =>
        paragraphs([
          data.problems,
          ...data.fixes.map((found, index) => fixLines(found, index + 1, input)),
          uncheckedLines(data.unchecked, input),
          [...data.notes, fixesSentence(data)],
        ]);
      return { data, lines, passed: data.passed };
    },
  ).addOption(allowUncheckedOption());
}
