import type { Command } from "commander";
import { DISRUPTION_TITLES, disruptionsIn, resultWords, safetySentence } from "../../api/answer-words.ts";
import { check, type Safety } from "../../api/answers.ts";
import type { Input } from "../input.ts";
import { columns, paragraphs } from "../layout.ts";
import { podName } from "../pod-list.ts";
import { scenarioCommand } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines, type VerdictFlags } from "../unchecked.ts";

type Lead = Omit<Safety["faults"][number], "text" | "subject">;

function leadLines({ message, setting, line, draw }: Lead, input: Input): string[] {
  const place = line === undefined ? undefined : input.locate(line);
  const where = [setting, place && `${place.file}:${place.line}`].filter(Boolean).join(", ");
  const leads = [message, where && `Look at ${where}.`, !draw.own && `Seen with seed ${draw.seed}.`];
  return leads.filter(Boolean).map((lead) => `      ${lead}`);
}

/** The rows come with the user's own first and then the worst, and a cluster has hundreds. */
const MOST_ROWS = 40;
const MOST_WARNINGS = 12;

function firstOf(lines: string[], most: number, noun: string): string[] {
  const rest = lines.length - most;
  return rest > 1 ? [...lines.slice(0, most), `And ${rest} more ${noun}, which --json lists.`] : lines;
}

function tableLines({ rows }: Safety): string[] {
  if (rows.length === 0) return [];
  const disruptions = disruptionsIn(rows);
  const body = rows.map(({ workload, kind, cells }) => [
    rows.some((other) => other.workload === workload && other.kind !== kind)
      ? `${podName(workload)} (${kind})`
      : podName(workload),
    ...disruptions.map((disruption) => {
      const cell = cells[disruption];
      return cell ? `${resultWords(cell, disruption)}, ${cell.fewest}/${cell.replicas}` : "-";
    }),
  ]);
  const head = ["WORKLOAD", ...disruptions.map((disruption) => DISRUPTION_TITLES[disruption].toUpperCase())];
  return [
    ...firstOf(columns([head, ...body]), MOST_ROWS + 1, "workloads"),
    "Each cell is the worst trial: its end, and the fewest replicas available.",
  ];
}

function causeLines({ rows }: Safety, result: "sticks" | "stops" | "strands", input: Input): string[] {
  return rows.flatMap(({ workload, cells }) =>
    Object.values(cells)
      .filter((cell) => cell.result === result)
      .flatMap((cell) => [
        `${result === "sticks" ? "FAIL" : "warn"}  ${podName(workload)}, “${cell.title}”: ${cell.cause} (${cell.alike} of ${cell.trials} trials).`,
        ...(result === "sticks" ? leadLines(cell, input) : []),
      ]),
  );
}

function checkLines(safety: Safety, input: Input): string[] {
  const expectations = safety.expectations.flatMap((verdict) => [
    `${verdict.holds ? "ok  " : "FAIL"}  ${verdict.claim}: ${verdict.found}.`,
    ...(verdict.holds ? [] : leadLines(verdict, input)),
  ]);
  return paragraphs([
    tableLines(safety),
    safety.notes,
    firstOf(
      [...causeLines(safety, "stops", input), ...causeLines(safety, "strands", input)],
      MOST_WARNINGS,
      "warnings",
    ),
    expectations,
    [
      ...safety.faults.flatMap((fault) => [`FAIL  ${fault.text}`, ...leadLines(fault, input)]),
      ...causeLines(safety, "sticks", input),
    ],
    uncheckedLines(safety.unchecked, input),
    [safetySentence(safety)],
  ]);
}

export function checkCommand(): Command {
  return scenarioCommand<VerdictFlags & { exhaustive?: boolean }>(
    "check",
    "try each rollout, drain, node loss and zone loss, and judge the expectations",
    (input, { seed, namespace, exhaustive, allowUnchecked }) => {
      const data = check(input.text, { seed, namespace, exhaustive, allowUnchecked });
      return { data, lines: () => checkLines(data, input), passed: data.passed };
    },
  )
    .addOption(allowUncheckedOption())
    .option("--exhaustive", "has no effect: every trial is run, however large the cluster");
}
