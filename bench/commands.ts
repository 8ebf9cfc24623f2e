// The rows that time the built command on a dump, as a user runs it.
import { spawnSync } from "node:child_process";
import { createWriteStream, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { build } from "vite";
import { API_VERSION } from "../src/model/scenario.ts";
import { dumpJson, ownDeployment } from "./dump.ts";
import type { Bench } from "./measure.ts";
import { type Cost, describeCost, describeGrowth, type Row, times } from "./table.ts";

const ANSWERS = [["check"], ["fix"], ["odds", "--runs", "500"], ["sweep"]];
const REPORT_MEMORY = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS)));`;

interface OnDump {
  megabytes: number;
  /** Runs once: these take long enough for one time to tell. */
  cost(words: readonly string[]): Cost;
  /** The same with the whole command line, given the dump's path and that of the user's own Deployment. */
  costOf(line: (dump: string, own: string) => readonly string[]): Cost;
}

async function onDump({ folder }: Bench, nodes: number): Promise<OnDump> {
  const [outDir, dump, own] = ["cli", `dump-${nodes}.json`, "web.json"].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  const rolldownOptions = { output: { entryFileNames: "main.mjs" } };
  await build({ configFile: "vite.cli.config.ts", logLevel: "error", build: { outDir, rolldownOptions } });
  await pipeline(dumpJson(nodes), createWriteStream(dump));
  writeFileSync(own, ownDeployment());
  const costOf: OnDump["costOf"] = (line) => {
    const start = performance.now();
    const words = line(dump, own);
    const args = ["--import", REPORT_MEMORY, join(outDir, "main.mjs"), ...words];
    const { status, output } = spawnSync(process.execPath, args, { stdio: ["ignore", "ignore", "pipe", "pipe"] });
    if (status !== 0 && status !== 1) throw new Error(`${words[0]} failed: ${output[2]}`);
    return { seconds: (performance.now() - start) / 1000, megabytes: Number(output[3]) / 1024 };
  };
  return {
    megabytes: Math.round(statSync(dump).size / 1e6),
    costOf,
    cost: (words) => costOf(() => [...words, dump, own]),
  };
}

export async function* answerRows(bench: Bench): AsyncGenerator<Row> {
  const { cost, megabytes } = await onDump(bench, 300);
  const run = cost(["run"]);
  yield [`\`run\` on a dump of 300 nodes, ${megabytes} MB`, describeCost(run), ""];
  for (const words of ANSWERS) {
    const answer = cost(words);
    const measured = `${describeCost(answer)}: ${times(answer.seconds, run.seconds)} \`run\``;
    yield [`\`${words.join(" ")}\` on it`, measured, "5× `run`"];
  }
}

export async function* planningRows(bench: Bench): AsyncGenerator<Row> {
  const { cost, costOf } = await onDump(bench, 300);
  const [pool, changed] = [join(bench.folder, "pool.json"), join(bench.folder, "changed.json")];
  const spec = { selector: {} };
  writeFileSync(pool, JSON.stringify({ apiVersion: API_VERSION, kind: "NodePool", metadata: { name: "all" }, spec }));
  writeFileSync(changed, ownDeployment(8));
  const run = cost(["run"]);
  const row = (work: string, answer: Cost, target = "10× `run`"): Row => [
    `${work}, on 300 nodes`,
    `${describeCost(answer)}: ${times(answer.seconds, run.seconds)} \`run\``,
    target,
  ];
  yield row(
    "`diff` of one Deployment",
    costOf((dump, own) => ["diff", own, changed, "--cluster", dump]),
    "a few seconds",
  );
  yield row("`upgrade-pool` of every node", cost(["upgrade-pool", "--pool", "all", pool]));
  yield row("`capacity --workload`", cost(["capacity", "--workload", "web"]));
  yield row("`capacity --pool`", cost(["capacity", "--pool", "all", pool]));
}

export async function* answerGrowthRows(bench: Bench): AsyncGenerator<Row> {
  const [small, large] = [await onDump(bench, 100), await onDump(bench, 1000)];
  for (const words of ANSWERS) {
    const growth = describeGrowth(small.cost(words), large.cost(words));
    yield [`\`${words.join(" ")}\`, from 100 to 1,000 nodes`, growth, "15× the time, under 2 GB"];
  }
}

export async function* ceilingRows(bench: Bench): AsyncGenerator<Row> {
  const { cost, megabytes } = await onDump(bench, 5000);
  yield [
    `\`run\` on a dump of 5,000 nodes, ${megabytes.toLocaleString("en")} MB`,
    describeCost(cost(["run"])),
    "under 2 GB",
  ];
  rmSync(join(bench.folder, "dump-5000.json"));
}
