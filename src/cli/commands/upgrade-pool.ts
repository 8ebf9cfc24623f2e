import { type Command, InvalidArgumentError, Option } from "commander";
import { type UpgradeArguments, upgradePool } from "../../api/planning.ts";
import { UPGRADE_PROVIDERS } from "../../api/planning-words.ts";
import { fixesLines } from "../fix-lines.ts";
import { paragraphs } from "../layout.ts";
import { upgradeLines } from "../print-planning.ts";
import { scenarioCommand } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines, type VerdictFlags } from "../unchecked.ts";

function countOrPercent(text: string): number | string {
  if (/^\d{1,5}%?$/.test(text)) return text.endsWith("%") ? text : Number(text);
  throw new InvalidArgumentError("It must be a whole number, or a percentage such as 10%.");
}

export function upgradePoolCommand(): Command {
  return scenarioCommand<VerdictFlags & UpgradeArguments>(
    "upgrade-pool",
    "replace each node of a pool, and print whether that finishes",
    (input, options) => {
      const data = upgradePool(input.text, options);
      const lines = (): string[] =>
        paragraphs([
          upgradeLines(data),
          [...data.notes, ...data.problems.map(({ message }) => `FAIL  ${message}`)],
          ...fixesLines(data.fixes, input),
          uncheckedLines(data.unchecked, input),
        ]);
      return { data, lines, passed: data.passed };
    },
  )
    .requiredOption("--pool <name>", "a NodePool, or a pool that the nodes' labels name")
    .addOption(new Option("--provider <name>", "take this provider's defaults").choices(UPGRADE_PROVIDERS))
    .option("--max-surge <n>", "how many new nodes come before old ones go", countOrPercent)
    .option("--max-unavailable <n>", "how many more may go at once", countOrPercent)
    .addOption(allowUncheckedOption());
}
