// `npm run bench`: see docs/speed.md.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { Argument, Command } from "commander";
import { wholeNumber } from "../src/cli/scenario-command.ts";
import { oddsRows, readingRows, scalingRows, sizeRows } from "./engine.ts";
import { prepareMeasure } from "./measure.ts";
import { pageRows } from "./page.ts";
import { printRow } from "./table.ts";

const ENGINE_PARTS = { sizes: sizeRows, scaling: scalingRows, reading: readingRows, odds: oddsRows };
type Part = keyof typeof ENGINE_PARTS | "page";

async function bench(parts: Part[], { repeats }: { repeats: number }): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  const measure = await prepareMeasure(folder, repeats);
  const machine = `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  console.log(`${machine}, Node ${process.versions.node}.\n`);
  printRow(["Work", "Measured", "Target"]);
  printRow(["---", "---", "---"]);
  for (const part of parts) {
    for await (const row of part === "page" ? pageRows(folder, repeats) : ENGINE_PARTS[part](measure)) printRow(row);
  }
}

const names = [...Object.keys(ENGINE_PARTS), "page"];
await new Command("bench")
  .description("Time the engine and the page. With KUBE_BIN set, the real scheduler is timed too.")
  .addArgument(new Argument("[parts...]", "which rows").choices(names).default(names, "all"))
  .option("--repeats <n>", "fresh processes or pages to take each median from", wholeNumber(1, 100), 3)
  .action(bench)
  .parseAsync();
