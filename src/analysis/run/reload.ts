import type { Simulation } from "../../cluster/results/simulation.ts";
import { type LentRun, SpareCluster } from "../../cluster/spare-cluster.ts";
import { readManifest } from "../../manifest/read.ts";
import type { Task } from "../../model/task.ts";
import type { ScenarioSource } from "./load.ts";
import { type Loaded, loadedOf } from "./loaded.ts";

const spare = new SpareCluster();

/** `load`, for a text that is being edited over an imported cluster. Release each run that is no longer needed. */
export function* reload({ text, dump, namespace }: ScenarioSource): Task<Loaded> {
  const manifest = readManifest(text, { dump, namespace });
  let lent: LentRun | undefined;
  function* run(): Task<Simulation> {
    lent = yield* spare.run(manifest.objects);
    return lent.simulation;
  }
  const loaded = yield* loadedOf(manifest, run());
  return { ...loaded, release: lent?.release };
}
