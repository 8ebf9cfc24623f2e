import type { KubeObject } from "../model/objects.ts";
import type { Task } from "../model/task.ts";
import { startAutoscaler } from "./autoscaler/outcome.ts";
import type { SimulationOptions } from "./control-plane/options.ts";
import type { Simulation } from "./results/simulation.ts";
import { runObjects } from "./simulate-objects.ts";

/** Runs valid objects on the whole engine, node scalers included. */
export function simulateObjects(objects: readonly KubeObject[], options?: SimulationOptions): Task<Simulation> {
  return runObjects(objects, options, [startAutoscaler]);
}
