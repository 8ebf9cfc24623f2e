import { type Loaded, loadedOf } from "../analysis/loaded.ts";
import { autoscaledAmong } from "../cluster/autoscaler/autoscaled.ts";
import { runObjects } from "../cluster/run.ts";
import type { Simulation } from "../cluster/simulation.ts";
import { readManifest } from "../manifest/read.ts";
import type { KubeObject } from "../model/objects.ts";
import type { Work } from "./host.ts";
import type { Source } from "./protocol.ts";

let wholeEngine: typeof import("../cluster/simulate.ts") | undefined;

async function fetchWholeEngine(): Promise<void> {
  wholeEngine = await import("../cluster/simulate.ts");
}

function* simulate(objects: readonly KubeObject[]): Work<Simulation> {
  if (autoscaledAmong(objects).length === 0) return yield* runObjects(objects);
  while (!wholeEngine) yield fetchWholeEngine();
  return yield* wholeEngine.simulateObjects(objects);
}

/** Reads a scenario and runs it. The autoscaler's code is fetched for the first scenario that needs it. */
export function* load({ text, dump }: Source): Work<Loaded> {
  const manifest = readManifest(text, { dump });
  return yield* loadedOf(manifest, simulate(manifest.objects));
}
