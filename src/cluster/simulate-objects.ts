import type { KubeObject } from "../model/objects.ts";
import type { Task } from "../model/task.ts";
import type { SimulationOptions } from "./control-plane/options.ts";
import { LiveCluster } from "./live-cluster.ts";
import type { Simulation, StartScaler } from "./results/simulation.ts";
import { Refusal } from "./state/refusal.ts";

function* run(
  objects: readonly KubeObject[],
  options: SimulationOptions,
  starters: readonly StartScaler[],
): Task<Simulation> {
  const cluster = new LiveCluster(objects, starters, options);
  yield* cluster.playScenario(options);
  return cluster.simulation();
}

/**
 * Runs valid objects. What only running can show to be wrong gives an empty run, with the error as its finding.
 * The node scalers are handed in, so that the page fetches their code only for a scenario that has one.
 */
export function* runObjects(
  objects: readonly KubeObject[],
  options: SimulationOptions = {},
  starters: readonly StartScaler[] = [],
): Task<Simulation> {
  try {
    return yield* run(objects, options, starters);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...(yield* run([], { seed: options.seed }, [])), findings: [error.finding] };
  }
}
