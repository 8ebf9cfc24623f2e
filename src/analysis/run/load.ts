import type { SimulationOptions } from "../../cluster/control-plane/options.ts";
import { simulateObjects } from "../../cluster/whole-engine.ts";
import { readManifest } from "../../manifest/read.ts";
import type { Task } from "../../model/task.ts";
import { type Loaded, loadedOf } from "./loaded.ts";

export interface ScenarioSource {
  text: string;
  /** An imported cluster, under the text. */
  dump?: string;
  /** For objects of the text that name none. */
  namespace?: string;
}

/** Reads a scenario and runs it. */
export function* load({ text, dump, namespace }: ScenarioSource, options?: SimulationOptions): Task<Loaded> {
  const manifest = readManifest(text, { dump, namespace });
  return yield* loadedOf(manifest, simulateObjects(manifest.objects, options));
}
