import { type Command, Option } from "commander";
import { capacity, type PoolCapacity, type ReplicaCapacity } from "../../api/planning.ts";
import { GOAL_TITLES, poolSentence, replicasSentence, sizeWords, strandedSentence } from "../../api/planning-words.ts";
import { paragraphs } from "../layout.ts";
import { scenarioCommand } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines, type VerdictFlags } from "../unchecked.ts";

const MOST_CAUSES = 3;

function poolLines(result: PoolCapacity): string[] {
  const sizes = result.sizes.flatMap((size) => [
    `${GOAL_TITLES[size.goal]}: ${sizeWords(size)}.`,
    ...(size.limit ? [`  With one fewer: ${size.limit}`] : []),
    ...size.beyond.slice(0, MOST_CAUSES).map(({ message }) => `  With any number: ${message}`),
  ]);
  return [poolSentence(result), ...sizes];
}

function replicaLines(result: ReplicaCapacity): string[] {
  return [replicasSentence(result), `${result.exact ? "What stops the next: " : ""}${result.limit}`];
}

export function capacityCommand(): Command {
  const command: Command = scenarioCommand<VerdictFlags & { workload?: string; pool?: string }>(
    "capacity",
    "print the most replicas that fit, or the fewest nodes that will do",
    (input, { workload, pool, seed, namespace, allowUnchecked }) => {
      const options = { seed, namespace, allowUnchecked };
      const data =
        pool === undefined
          ? capacity(input.text, { ...options, workload: workload! })
          : capacity(input.text, { ...options, pool });
      const lines = (): string[] =>
        paragraphs([
          data.stranded.map(strandedSentence),
          uncheckedLines(data.unchecked, input),
          "fits" in data ? replicaLines(data) : poolLines(data),
        ]);
      return { data, lines, passed: data.passed };
    },
  )
    .addOption(new Option("--workload <name>", "the workload to scale up, as name or namespace/name").conflicts("pool"))
    .option("--pool <name>", "the pool to size")
    .addOption(allowUncheckedOption())
    .hook("preAction", () => {
      const { workload, pool } = command.opts();
      if (workload === undefined && pool === undefined) command.error("error: name a --workload or a --pool");
    });
  return command;
}
