import { simulateObjects } from "../cluster/simulate.ts";
import type { SimulationOptions } from "../cluster/simulation.ts";
import { readManifest } from "../manifest/read.ts";
import type { Task } from "../model/task.ts";
import { type Loaded, loadedOf } from "./loaded.ts";

export interface Source {
  text: string;
  /** An imported cluster, under the text. */
  dump?: string;
}

/** Reads a scenario and runs it. */
export function* load({ text, dump }: Source, options?: SimulationOptions): Task<Loaded> {
  const manifest = readManifest(text, { dump });
  return yield* loadedOf(manifest, simulateObjects(manifest.objects, options));
}
