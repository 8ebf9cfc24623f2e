import { loadAll } from "js-yaml";
import type { Loaded } from "../src/analysis/run/loaded.ts";
import { reload } from "../src/analysis/run/reload.ts";
import { simulate } from "../src/api/index.ts";
import { simulateObjects } from "../src/cluster/whole-engine.ts";
import { readManifest } from "../src/manifest/read.ts";
import { finish } from "../src/model/task.ts";
import { summary } from "../src/worker/queries/run.ts";
import { ownDeployment } from "./dump.ts";
import { type Cost, median } from "./table.ts";

const RUNS_FOR_ODDS = 1000;
const WARM_RUNS = 10;
const KEYSTROKES = 16;

function placeAll(text: string): void {
  const { pods } = simulate(text);
  if (pods.length === 0 || pods.some(({ node }) => !node)) throw new Error("Not every pod was placed.");
}

function secondsOfEach(count: number, work: (index: number) => void): number[] {
  return Array.from({ length: count }, (_, index) => {
    const start = performance.now();
    work(index);
    return (performance.now() - start) / 1000;
  });
}

/** Each throws where a fast time would only mean that the work was not done. One may time a part of itself. */
export const JOBS = {
  simulate: placeAll,
  /** Once V8 has compiled the engine. Each text differs by a space, so that nothing that was read is kept. */
  simulateWarm(text: string): Pick<Cost, "seconds"> {
    const samples = secondsOfEach(WARM_RUNS, (run) => placeAll(text + " ".repeat(run)));
    return { seconds: median(samples.slice(WARM_RUNS / 2)) };
  },
  read(text: string): void {
    const error = readManifest(text).diagnostics.find(({ severity }) => severity === "error");
    if (error) throw new Error(error.message);
  },
  manySeeds(text: string): void {
    const { objects } = readManifest(text);
    for (let seed = 1; seed <= RUNS_FOR_ODDS; seed++) finish(simulateObjects(objects, { seed }));
  },
  /** What the page's worker does for each key, once the dump under the text has been read. */
  keystroke(dump: string): Pick<Cost, "seconds"> {
    const runs: Loaded[] = [];
    const samples = secondsOfEach(KEYSTROKES, (key) => {
      const source = { text: ownDeployment(key + 1), dump };
      // The last run is still on show.
      if (runs.length > 1) runs.shift()!.release?.();
      runs.push(finish(reload(source)));
      if (!summary({ ...runs.at(-1)!, source }).run) throw new Error("The text did not run.");
    });
    return { seconds: median(samples.slice(1)) };
  },
  bareJson: (text: string): void => void JSON.parse(text),
  bareYaml: (text: string): void => void loadAll(text),
};

export type Job = keyof typeof JOBS;
