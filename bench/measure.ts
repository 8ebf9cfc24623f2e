import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "vite";
import type { Job } from "./jobs.ts";
import { type Cost, median } from "./table.ts";

/** The median cost of a job, each time in a fresh process. */
export type Measure = (job: Job, text: string) => Cost;

/** What each section of the benchmark is given. */
export interface Bench {
  /** For its files. It is removed at the end. */
  folder: string;
  repeats: number;
  measure: Measure;
}

/** Jobs are bundled as the command is, since a TypeScript loader would add to their time and memory. */
export async function prepareMeasure(folder: string, repeats: number): Promise<Measure> {
  const rolldownOptions = { output: { entryFileNames: "cold-process.mjs" } };
  await build({
    configFile: "vite.cli.config.ts",
    logLevel: "error",
    build: { ssr: "bench/cold-process.ts", outDir: folder, rolldownOptions },
  });
  return (job, text) => {
    const input = join(folder, "input");
    writeFileSync(input, text);
    const once = (): Cost =>
      JSON.parse(execFileSync(process.execPath, [join(folder, "cold-process.mjs"), job, input], { encoding: "utf8" }));
    const costs = Array.from({ length: repeats }, once);
    return {
      seconds: median(costs.map(({ seconds }) => seconds)),
      megabytes: median(costs.map(({ megabytes }) => megabytes)),
    };
  };
}
