import type { Command } from "commander";
import { drift } from "../../api/planning.ts";
import { fixesLines } from "../fix-lines.ts";
import { paragraphs } from "../layout.ts";
import { scenarioCommand } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines, type VerdictFlags } from "../unchecked.ts";

export function driftCommand(): Command {
  return scenarioCommand<VerdictFlags>(
    "drift",
    "print the running pods that break their own rules, and the ways back",
    (input, options) => {
      const data = drift(input.text, options);
      const found = data.drift.map(({ required, message, line }) => {
        const place = line === undefined ? undefined : input.locate(line);
        return `${required ? "FAIL" : "warn"}  ${message}${place ? ` (${place.file}:${place.line})` : ""}`;
      });
      const lines = (): string[] =>
        paragraphs([
          found.length > 0 ? found : ["No running pod breaks its own rules."],
          ...fixesLines(data.fixes, input),
          uncheckedLines(data.unchecked, input),
        ]);
      return { data, lines, passed: data.passed };
    },
  ).addOption(allowUncheckedOption());
}
