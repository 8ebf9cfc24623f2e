// `npm run conformance`: see docs/fidelity.md.
import { appendFileSync, readFileSync } from "node:fs";
import { parse } from "node:path";
import { Command, Option } from "commander";
import { wholeNumber } from "../src/cli/scenario-command.ts";
import { API_VERSION } from "../src/model/scenario.ts";
import { SCHEDULER_VERSIONS, type SchedulerVersion } from "../src/model/versions.ts";
import { printDocuments } from "./documents.ts";
import { FAMILY_NAMES, type Family } from "./generator/families.ts";
import { generate } from "./generator/scenario.ts";
import { checkLiveCommands } from "./integration/live-commands.ts";
import { withControlPlane } from "./kubernetes/control-plane.ts";
import { recordApiFields } from "./recorder/api-fields.ts";
import { recordDecisions } from "./recorder/decisions.ts";
import { recordRefusals } from "./recorder/refusals.ts";
import { recordSteps } from "./recorder/steps.ts";
import { type NamedScenario, type Recording, readRecordings } from "./recording.ts";
import { replay } from "./replay.ts";

interface FreshOptions {
  count: number;
  seed: number;
  family: Family[];
  scheduler?: SchedulerVersion;
  save?: string;
}

function lineOf(recording: Recording): string {
  return `${JSON.stringify(recording)}\n`;
}

/** A YAML file is one scenario. A file of recordings gives its scenarios again, to record on another release. */
function readScenarios(path: string): NamedScenario[] {
  if (/\.jsonl(\.gz)?$/.test(path)) return readRecordings(path);
  return [{ name: parse(path).name, source: readFileSync(path, "utf8") }];
}

async function compare(recordings: Iterable<Recording> | AsyncIterable<Recording>): Promise<void> {
  let [passed, failed] = [0, 0];
  for await (const recording of recordings) {
    try {
      replay(recording);
      passed++;
    } catch (error) {
      failed++;
      console.log(`${recording.name}: ${(error as Error).message}`);
    }
  }
  console.log(`${passed} passed, ${failed} failed`);
  if (failed > 0 || passed === 0) process.exitCode = 1;
}

function compareFresh({ count, seed, family: families, scheduler, save }: FreshOptions): Promise<void> {
  const version = printDocuments([{ apiVersion: API_VERSION, kind: "Scenario", spec: { scheduler } }]);
  return withControlPlane((plane) => {
    async function* record(): AsyncGenerator<Recording> {
      for (let index = 0; index < count; index++) {
        const { name, source } = generate(
          families[index % families.length]!,
          seed + Math.floor(index / families.length),
        );
        const recording = await recordDecisions(plane, {
          name,
          source: scheduler ? `${source}---\n${version}` : source,
        });
        if (save) appendFileSync(save, lineOf(recording));
        yield recording;
      }
    }
    console.log(`Comparing ${count} scenarios from seed ${seed} with kube-scheduler ${plane.version}.`);
    return compare(record());
  });
}

const program = new Command("conformance").description(
  "Compare the engine with the real Kubernetes programs, which are taken from KUBE_BIN or else the PATH.",
);

program
  .command("fresh", { isDefault: true })
  .description("generate scenarios, run them on the real scheduler and compare")
  .option("--count <n>", "how many", wholeNumber(1, 1_000_000), 150)
  .addOption(
    new Option("--seed <n>", "the first seed")
      .argParser(wholeNumber(0, 2 ** 32))
      .default(Math.floor(Date.now() / 1000), "the time"),
  )
  .addOption(new Option("--family <names...>", "which kinds").choices(FAMILY_NAMES).default(FAMILY_NAMES, "all"))
  .addOption(
    new Option("--scheduler <version>", "the engine's release, if not the program's own").choices(SCHEDULER_VERSIONS),
  )
  .option("--save <file>", "append the recordings to this file")
  .action(compareFresh);

program
  .command("record <files...>")
  .description("print recordings of the real scheduler's decisions")
  .action((files: string[]) =>
    withControlPlane(async (plane) => {
      for (const scenario of files.flatMap(readScenarios)) {
        process.stdout.write(lineOf(await recordDecisions(plane, scenario)));
      }
    }),
  );

program
  .command("record-steps <files...>")
  .description("print recordings of where the real controllers settle")
  .option("--runs <n>", "runs of each scenario", wholeNumber(1, 100), 3)
  .action(async (files: string[], { runs }: { runs: number }) => {
    for (const scenario of files.flatMap(readScenarios)) {
      process.stdout.write(lineOf(await recordSteps(scenario, runs)));
    }
  });

program
  .command("record-fields")
  .description("print the real API server's field names, for the kinds that are read")
  .action(async () => console.log(JSON.stringify(await withControlPlane(recordApiFields), null, 2)));

program
  .command("record-refusals")
  .description("generate quotas, ranges and security levels, and print which pods the real API server refuses")
  .option("--count <n>", "how many namespaces", wholeNumber(1, 1_000_000), 100)
  .option("--seed <n>", "the first seed", wholeNumber(0, 2 ** 32), 1)
  .action(({ count, seed }: { count: number; seed: number }) =>
    withControlPlane(async (plane) => {
      for (let index = 0; index < count; index++) {
        const recording = await recordRefusals(plane, seed + index);
        if (recording) process.stdout.write(lineOf(recording));
      }
    }),
  );

program
  .command("live-commands")
  .description("run the built dump, why and open against a real API server")
  .action(checkLiveCommands);

program
  .command("replay <files...>")
  .description("compare the engine with recordings")
  .action((files: string[]) => compare(files.flatMap(readRecordings)));

program
  .command("show <file> <name>")
  .description("print one recording's scenario, with the real results as a comment")
  .action((file: string, name: string) => {
    const { source, ...results } =
      readRecordings(file).find((recording) => recording.name === name) ?? program.error(`${file} has no ${name}.`);
    console.log(`${source}\n# ${JSON.stringify(results)}`);
  });

await program.parseAsync().catch((error: Error) => program.error(error.message));
