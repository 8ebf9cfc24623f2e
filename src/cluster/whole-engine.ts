import type { KubeObject } from "../model/objects.ts";
import type { Task } from "../model/task.ts";
import { startAutoscaler } from "./autoscaler/outcome.ts";
import type { SimulationOptions } from "./control-plane/options.ts";
import { startKarpenter } from "./karpenter/outcome.ts";
import { LiveCluster } from "./live-cluster.ts";
import type { Simulation } from "./results/simulation.ts";
import { runObjects } from "./simulate-objects.ts";

const SCALERS = [startKarpenter, startAutoscaler];

/** The cluster of objects that have run without an error, ready to be played and branched. */
export function startCluster(objects: readonly KubeObject[]): LiveCluster {
  return new LiveCluster(objects, SCALERS);
}

/** Runs valid objects on the whole engine, node scalers included. */
export function simulateObjects(objects: readonly KubeObject[], options?: SimulationOptions): Task<Simulation> {
  return runObjects(objects, options, SCALERS);
}
