import type { Command } from "commander";
import { simulate } from "../../api/index.ts";
import { placementLines } from "../print-placement.ts";
import { scenarioCommand } from "../scenario-command.ts";

export function runCommand(): Command {
  return scenarioCommand(
    "run",
    "print where the pods land, and why any stay Pending",
    ({ text }, { seed, namespace }) => {
      const run = simulate(text, { seed, namespace });
      const isRefused = run.steps.at(-1)?.stuck.some(({ refusal }) => refusal);
      const passed =
        !isRefused &&
        run.pods.every(({ node, nodeDown, waitsForVolume }) => node !== null && !nodeDown && !waitsForVolume);
      return { data: run, lines: () => placementLines(run), passed };
    },
  );
}
