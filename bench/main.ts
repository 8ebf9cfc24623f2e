// `npm run bench`: see docs/speed.md.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { wholeNumber } from "../src/cli/scenario-command.ts";
import { answerGrowthRows, answerRows, ceilingRows, planningRows } from "./commands.ts";
import { keystrokeRows, oddsRows, readingRows, scalingRows, sizeRows } from "./engine.ts";
import { karpenterRows } from "./karpenter.ts";
import { type Bench, prepareMeasure } from "./measure.ts";
import { importRows, pageRows } from "./page.ts";
import { printRow, type Row } from "./table.ts";

/** Each can be run alone, by its name. */
const SECTIONS = {
  sizes: sizeRows,
  scaling: scalingRows,
  reading: readingRows,
  odds: oddsRows,
  karpenter: karpenterRows,
  keystroke: keystrokeRows,
  answers: answerRows,
  planning: planningRows,
  growth: answerGrowthRows,
  ceiling: ceilingRows,
  page: pageRows,
  import: importRows,
} satisfies Record<string, (bench: Bench) => Iterable<Row> | AsyncIterable<Row>>;
type Section = keyof typeof SECTIONS;

async function bench(sections: Section[], { repeats }: { repeats: number }): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const measure = await prepareMeasure(folder, repeats);
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`${machine}, Node ${process.versions.node}.\n`);
  printRow(["Work", "Measured", "Target"]);
  printRow(["---", "---", "---"]);
  for (const section of sections)
    for await (const row of SECTIONS[section]({ folder, repeats, measure })) printRow(row);
}

const names = Object.keys(SECTIONS);
await new Command("bench")
  .description("Time the engine and the page. With KUBE_BIN set, the real scheduler is timed too.")
  .addArgument(new Argument("[sections...]", "which rows").choices(names).default(names, "all"))
  .option("--repeats <n>", "fresh processes or pages to take each median from", wholeNumber(1, 100), 3)
  .action(bench)
  .parseAsync();
