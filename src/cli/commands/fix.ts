import type { Command } from "commander";
import { fixesSentence } from "../../api/answer-words.ts";
import { fix } from "../../api/answers.ts";
import { fixesLines } from "../fix-lines.ts";
import { paragraphs } from "../layout.ts";
import { scenarioCommand } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines, type VerdictFlags } from "../unchecked.ts";

export function fixCommand(): Command {
  return scenarioCommand<VerdictFlags>(
    "fix",
    "print small edits that mend what is wrong, each proved by running it",
    (input, { seed, namespace, allowUnchecked }) => {
      const data = fix(input.text, { seed, namespace, allowUnchecked });
      const lines = (): string[] =>
        paragraphs([
          data.problems,
          ...fixesLines(data.fixes, input),
          uncheckedLines(data.unchecked, input),
          [...data.notes, fixesSentence(data)],
        ]);
      return { data, lines, passed: data.passed };
    },
  ).addOption(allowUncheckedOption());
}
