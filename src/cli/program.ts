import { Command } from "commander";
import { description, name, version } from "../../package.json" with { type: "json" };
import { capacityCommand } from "./commands/capacity.ts";
import { checkCommand } from "./commands/check.ts";
import { diffCommand } from "./commands/diff.ts";
import { driftCommand } from "./commands/drift.ts";
import { dumpCommand } from "./commands/dump.ts";
import { fixCommand } from "./commands/fix.ts";
import { oddsCommand } from "./commands/odds.ts";
import { openCommand } from "./commands/open.ts";
import { runCommand } from "./commands/run.ts";
import { serveCommand } from "./commands/serve.ts";
import { sweepCommand } from "./commands/sweep.ts";
import { upgradeCommand } from "./commands/upgrade.ts";
import { upgradePoolCommand } from "./commands/upgrade-pool.ts";
import { whyCommand } from "./commands/why.ts";
import { printErrors } from "./terminal.ts";

const EXIT_HELP = `
Exit status:
  0  every pod is placed
  1  something is pending, or a check failed
  2  bad input`;

export function createProgram(): Command {
  const program = new Command(name).description(description).version(version).addHelpText("after", EXIT_HELP);
  program.addCommand(serveCommand(), { isDefault: true });
  const everyday = [runCommand, whyCommand, checkCommand, fixCommand, diffCommand, dumpCommand, openCommand];
  const ahead = [capacityCommand, upgradePoolCommand, driftCommand, upgradeCommand, oddsCommand, sweepCommand];
  for (const command of [...everyday, ...ahead]) program.addCommand(command());
  for (const command of [program, ...program.commands]) {
    command
      .exitOverride()
      .showHelpAfterError(`See ${name} --help.`)
      .configureOutput({ outputError: (text) => printErrors(text.trimEnd().split("\n")) });
  }
  return program;
}
