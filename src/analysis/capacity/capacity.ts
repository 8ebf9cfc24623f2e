// How much fits, and how little will do.

import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Refusal } from "../../cluster/state/refusal.ts";
import { startCluster } from "../../cluster/whole-engine.ts";
import { podsOfKind } from "../../model/kinds.ts";
import { poolNameOf } from "../../model/machine.ts";
import { ofKind } from "../../model/objects.ts";
import type { Task } from "../../model/task.ts";
import { workloadKey } from "../run/placement.ts";
import { drawsOf, optionsOf, type Subject } from "../run/rerun.ts";
import { type PoolCapacity, poolCapacity } from "./pool.ts";
import { type ReplicaCapacity, replicaCapacity } from "./replicas.ts";

/** The workloads that have a replica count, by index, each with its `namespace/name`. */
export function scalableIn(simulation: Simulation): { index: number; key: string }[] {
  return simulation
    .timeline()
    .workloads.flatMap((record, index) => (podsOfKind(record)?.replicas ? { index, key: workloadKey(record) } : []));
}

export function poolsIn({ manifest, simulation }: Pick<Subject, "manifest" | "simulation">): string[] {
  const { nodes, startNodes } = simulation.timeline();
  const written = ofKind(manifest.objects, "NodePool").map(({ metadata }) => metadata.name);
  return [...new Set([...written, ...nodes.slice(0, startNodes).flatMap((node) => poolNameOf(node) ?? [])])];
}

/** `workload` is an index into the timeline's workloads. */
export function* workloadCapacityOf(
  { manifest, simulation }: Subject,
  workload: number,
): Task<ReplicaCapacity | Refusal> {
  const cluster = startCluster(manifest.objects);
  yield* cluster.playScenario(optionsOf(drawsOf(simulation, 1)[0]!));
  return yield* replicaCapacity(cluster, workload);
}

export function poolCapacityOf({ manifest, simulation }: Subject, pool: string): Task<PoolCapacity> {
  return poolCapacity(manifest.objects, pool, simulation.timeline().seed);
}
