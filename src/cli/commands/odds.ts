import type { Command } from "commander";
import { ARRIVAL_TITLES, oddsSentence, percent } from "../../api/answer-words.ts";
import { type Odds, odds } from "../../api/answers.ts";
import type { Input } from "../input.ts";
import { columns, paragraphs } from "../layout.ts";
import { scenarioCommand, wholeNumber } from "../scenario-command.ts";
import { allowUncheckedOption, uncheckedLines, type VerdictFlags } from "../unchecked.ts";

const MOST_OUTCOMES = 12;

function oddsLines(result: Odds, input: Input): string[] {
  const { arrivals, questions, notes } = result;
  const shares = arrivals.length > 1 ? arrivals.map((arrival) => ARRIVAL_TITLES[arrival].toUpperCase()) : ["RUNS"];
  const rows = questions.flatMap(({ subject, outcomes }) => [
    ...outcomes.slice(0, MOST_OUTCOMES).map(({ outcome, chances }, index) => {
      const shown = chances.find(({ seed }) => seed !== null);
      const example = `seed ${shown?.seed}${shown?.arrival === "interleaved" ? ", interleaved" : ""}`;
      return [index === 0 ? subject : "", outcome, ...chances.map(({ share }) => percent(share).padStart(4)), example];
    }),
    ...(outcomes.length > MOST_OUTCOMES ? [["", `and ${outcomes.length - MOST_OUTCOMES} rarer`]] : []),
  ]);
  return paragraphs([
    columns([["QUESTION", "OUTCOME", ...shares, "EXAMPLE"], ...rows]),
    notes,
    uncheckedLines(result.unchecked, input),
    [oddsSentence(result)],
  ]);
}

export function oddsCommand(): Command {
  return scenarioCommand<VerdictFlags & { runs?: number }>(
    "odds",
    "run many times, and print how often each outcome occurs",
    (input, { seed, namespace, runs, allowUnchecked }) => {
      const data = odds(input.text, { seed, namespace, runs, allowUnchecked });
      return { data, lines: () => oddsLines(data, input), passed: data.passed };
    },
  )
    .addOption(allowUncheckedOption())
    .option("--runs <n>", "runs for each order of arrival (default: 1,000 in all)", wholeNumber(1, 1_000_000));
}
