import { loadAll } from "js-yaml";
import { simulate } from "../src/api/index.ts";
import { simulateObjects } from "../src/cluster/whole-engine.ts";
import { readManifest } from "../src/manifest/read.ts";
import { finish } from "../src/model/task.ts";

const RUNS_FOR_ODDS = 1000;

/** Each throws where a fast time would only mean that the work was not done. */
export const JOBS = {
  simulate(text: string): void {
    const { pods } = simulate(text);
    if (pods.length === 0 || pods.some(({ node }) => !node)) throw new Error("Not every pod was placed.");
  },
  read(text: string): void {
    const error = readManifest(text).diagnostics.find(({ severity }) => severity === "error");
    if (error) throw new Error(error.message);
  },
  manySeeds(text: string): void {
    const { objects } = readManifest(text);
    for (let seed = 1; seed <= RUNS_FOR_ODDS; seed++) finish(simulateObjects(objects, { seed }));
  },
  bareJson: (text: string): unknown => JSON.parse(text),
  bareYaml: (text: string): unknown => loadAll(text),
};

export type Job = keyof typeof JOBS;

export interface Cost {
  seconds: number;
  /** The whole process's peak resident memory. */
  megabytes: number;
}
