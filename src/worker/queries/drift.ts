import { driftOf } from "../../analysis/drift/drift.ts";
import type { ShownRun } from "../loaded-source.ts";

/** The pods that break a required rule of their own when the run ends, by index. */
export function pods({ simulation }: ShownRun): number[] {
  return driftOf(simulation.clusterState()).flatMap(({ required, pods }) =>
    required ? pods.map(({ index }) => index) : [],
  );
}
