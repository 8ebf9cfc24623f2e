import type { Command } from "commander";
import { stretchesOf } from "../../api/answer-words.ts";
import { type Sweep, type Sweeps, sweep } from "../../api/answers.ts";
import { columns, paragraphs } from "../layout.ts";
import { podName } from "../pod-list.ts";
import { type ScenarioOptions, scenarioCommand } from "../scenario-command.ts";

function sweepLines(result: Sweep): string[] {
  const { title, knob, value, pod, summary, why } = result;
  const rows = stretchesOf(result).map(({ values, present, point, outcome }) => [
    `${values}${present ? " (now)" : ""}`,
    point.node ?? "-",
    outcome,
  ]);
  const table = columns([["VALUES", `${pod ? podName(pod) : "POD"} GOES TO`, "OUTCOME"], ...rows]);
  return paragraphs([[`${title} (${knob}), now ${value}`], table, [summary, ...(why ? [why] : [])]]);
}

function surveyLines({ sweeps, knobs }: Sweeps): string[] {
  const flipping = sweeps.filter(({ points }) => points.some(({ flips }) => flips));
  const inert = sweeps.filter((one) => !flipping.includes(one));
  const rows = flipping.map(({ knob, value, summary }) => [knob, String(value), summary]);
  const causes = inert.map(({ knob, points, why }) => [`  ${knob}`, `${points.length} values tried. ${why ?? ""}`]);
  const unswept = knobs.length - sweeps.length;
  return paragraphs([
    inert.length > 0 ? ["No value of these changes the outcome:", ...columns(causes)] : [],
    rows.length > 0 ? columns([["KNOB", "NOW", "OVER ITS RANGE"], ...rows]) : [],
    unswept > 0 ? [`The scenario is large, so ${unswept} of its ${knobs.length} knobs were left out.`] : [],
    ["Name one with --knob to see each outcome."],
  ]);
}

export function sweepCommand(): Command {
  return scenarioCommand<ScenarioOptions & { knob?: string; pod?: string }>(
    "sweep",
    "try each value of a weight, count or other knob, and print where the outcome flips",
    ({ text }, { seed, namespace, knob, pod }) => {
      const data = sweep(text, { seed, namespace, knob, pod });
      const lines = (): string[] => (knob === undefined ? surveyLines(data) : data.sweeps.flatMap(sweepLines));
      return { data, lines, passed: data.passed };
    },
  )
    .option("--knob <id>", "the knob to sweep, such as web.replicas (default: all, in brief)")
    .option("--pod <name>", "the pod whose decision to follow");
}
