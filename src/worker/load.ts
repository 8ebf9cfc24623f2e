import { type Loaded, loadedOf } from "../analysis/run/loaded.ts";
import { autoscaledAmong } from "../cluster/autoscaler/autoscaled.ts";
import { usesKarpenter } from "../cluster/karpenter/in-use.ts";
import type { Simulation } from "../cluster/results/simulation.ts";
import { runObjects } from "../cluster/simulate-objects.ts";
import { readManifest } from "../manifest/read.ts";
import type { KubeObject } from "../model/objects.ts";
import type { Source, WorkerTask } from "./protocol.ts";
import { fetchRest, hasRest } from "./stand-in.ts";

/** A longer text would take too long to read twice. */
const LONGEST_TRIED = 20_000;

let wholeEngine: typeof import("../cluster/whole-engine.ts") | undefined;
let reloading: typeof import("../analysis/run/reload.ts") | undefined;

async function fetchReloading(): Promise<void> {
  reloading = await import("../analysis/run/reload.ts");
}

async function fetchWholeEngine(): Promise<void> {
  wholeEngine = await import("../cluster/whole-engine.ts");
}

function* simulate(objects: readonly KubeObject[]): WorkerTask<Simulation> {
  if (autoscaledAmong(objects).length === 0 && !usesKarpenter(objects)) return yield* runObjects(objects);
  while (!wholeEngine) yield fetchWholeEngine();
  return yield* wholeEngine.simulateObjects(objects);
}

/** Reads a scenario and runs it. The node scalers' code is fetched for the first scenario that needs it. */
export function* load({ text, dump }: Source): WorkerTask<Loaded> {
  if (!hasRest() && (dump || text.length > LONGEST_TRIED)) yield fetchRest();
  if (dump) {
    while (!reloading) yield fetchReloading();
    return yield* reloading.reload({ text, dump });
  }
  const manifest = readManifest(text);
  return yield* loadedOf(manifest, simulate(manifest.objects));
}
