// What every command that reads a scenario shares: its arguments, diagnostics, JSON and exit status.
import { Command, InvalidArgumentError, Option } from "commander";
import type { Diagnostic } from "../api/index.ts";
import { diagnosticLines, inFiles, withFiles } from "./diagnostics.ts";
import { type Input, readInput } from "./input.ts";
import { EXIT_STATUS, print, printErrors, printJson } from "./terminal.ts";

export interface ScenarioOptions {
  json?: boolean;
  seed?: number;
  namespace?: string;
}

export interface Report {
  /** What `--json` prints. An error among the diagnostics makes the input bad. */
  data: { diagnostics: readonly Diagnostic[] };
  /** What a person reads. Not called for bad input. */
  lines(): string[];
  passed: boolean;
}

/** A parser for an option's value. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

export function namespaceOption(description = "where objects that name no namespace go"): Option {
  return new Option("-n, --namespace <name>", description).argParser((name) => {
    if (/^[a-z\d](?:[-a-z\d]{0,61}[a-z\d])?$/.test(name)) return name;
    throw new InvalidArgumentError("A namespace is up to 63 lower-case letters, digits and dashes.");
  });
}

export function seedOption(): Option {
  const option = new Option("--seed <n>", "break ties with this seed instead of the scenario's");
  return option.argParser(wholeNumber(Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER));
}

export function present({ data, lines, passed }: Report, input: Input, { json }: ScenarioOptions): void {
  const diagnostics = inFiles(data.diagnostics, input);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  if (errors.length > 0) process.exitCode = EXIT_STATUS.badInput;
  else process.exitCode = passed ? EXIT_STATUS.passed : EXIT_STATUS.failed;
  printErrors(diagnosticLines(json ? errors : diagnostics, input));
  if (json) printJson({ ...withFiles(data, input), diagnostics });
  else if (errors.length === 0) print(lines());
}

/** A command of the form `NAME FILE... [--json] [--seed N]`. Add its own options to what this returns. */
export function scenarioCommand<Options extends ScenarioOptions>(
  name: string,
  description: string,
  report: (input: Input, options: Options) => Report,
): Command {
  return new Command(name)
    .description(description)
    .argument("<file...>", "YAML or JSON files, read as one scenario; - is standard input")
    .option("--json", "print the result as JSON")
    .addOption(seedOption())
    .addOption(namespaceOption())
    .action(async (paths: string[], options: Options) => {
      const input = await readInput(paths);
      present(report(input, options), input, options);
    });
}
