import { type Command, Option } from "commander";
import {
  SCHEDULER_VERSIONS,
  type Upgrade,
  type UpgradeAnswer,
  type UpgradeOptions,
  upgrade,
  upgradeSentence,
} from "../../api/upgrade.ts";
import type { Input } from "../input.ts";
import { columns, paragraphs } from "../layout.ts";
import { scenarioCommand } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines } from "../unchecked.ts";

const MOST_MOVES = 20;

function changeLines({ release, plugin, description, moves, moved }: Upgrade["changes"][number]): string[] {
  const rows = moves
    .slice(0, MOST_MOVES)
    .map(({ before, after }) => [
      `  ${(after ?? before)?.pod}`,
      `${before ? (before.node ?? "Pending") : "new"} → ${after ? (after.node ?? "Pending") : "gone"}`,
    ]);
  const more = moved > rows.length ? [`  and ${moved - rows.length} more`] : [];
  return [`${release} ${plugin}: ${description}`, ...columns(rows), ...more];
}

function upgradeLines(result: UpgradeAnswer, input: Input): string[] {
  const { changes, notes } = result;
  const unseen = changes.filter(({ modelled }) => !modelled);
  return paragraphs([
    ...changes.filter(({ moved }) => moved > 0).map(changeLines),
    unseen.length > 0 ? ["Not simulated:", ...unseen.flatMap(changeLines).map((line) => `  ${line}`)] : [],
    notes,
    uncheckedLines(result.unchecked, input),
    [upgradeSentence(result)],
  ]);
}

export function upgradeCommand(): Command {
  const release = (flags: string, description: string): Option =>
    new Option(flags, description).choices(SCHEDULER_VERSIONS);
  return scenarioCommand<UpgradeOptions>(
    "upgrade",
    "print which pods land elsewhere on another Kubernetes release, and why",
    (input, options) => {
      const data = upgrade(input.text, options);
      return { data, lines: () => upgradeLines(data, input), passed: data.passed };
    },
  )
    .addOption(allowUncheckedOption())
    .addOption(release("--from <release>", "the release to start from, if not the scenario's or its nodes'"))
    .addOption(release("--to <release>", "the release to compare with, if not the newest that is recorded"));
}
