import { poolCapacityOf, poolsIn, scalableIn, workloadCapacityOf } from "../../analysis/capacity/capacity.ts";
import type { PoolCapacity } from "../../analysis/capacity/pool.ts";
import type { ReplicaCapacity } from "../../analysis/capacity/replicas.ts";
import { diffOf } from "../../analysis/diff/diff.ts";
import { commentOf } from "../../analysis/diff/markdown.ts";
import { publicUnchecked, type UncheckedFinding, uncheckedOf } from "../../analysis/findings/unchecked.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { readManifest } from "../../manifest/read.ts";
import type { Task } from "../../model/task.ts";
import type { ShownRun } from "../loaded-source.ts";

export type CapacitySubject = { workload: string } | { pool: string };

/** The user's own workloads come first. */
export function subjects(run: ShownRun): { workloads: string[]; pools: string[] } {
  const { workloads } = run.simulation.timeline();
  const isOwn = (index: number): number => Number(run.manifest.isInText(workloads[index]!.source?.object ?? ""));
  const scalable = scalableIn(run.simulation).sort((a, b) => isOwn(b.index) - isOwn(a.index));
  return { workloads: [...new Set(scalable.map(({ key }) => key))], pools: poolsIn(run) };
}

export type Capacity = (ReplicaCapacity | PoolCapacity) & { unchecked: UncheckedFinding[] };

/** Undefined when the text no longer has that workload or pool. */
export function* capacity(run: ShownRun, subject: CapacitySubject): Task<Capacity | undefined> {
  const unchecked = uncheckedOf(run).map(publicUnchecked);
  if ("pool" in subject)
    return poolsIn(run).includes(subject.pool)
      ? { ...(yield* poolCapacityOf(run, subject.pool)), unchecked }
      : undefined;
  const found = scalableIn(run.simulation).find(({ key }) => key === subject.workload);
  const result = found && (yield* workloadCapacityOf(run, found.index));
  if (result instanceof Refusal) throw new Error(result.finding.message);
  return result && { ...result, unchecked };
}

/** The comment that `diff --markdown` prints. Without a baseline, the change is the whole text. */
export function* verdict({ source, manifest: after, baseline, simulation }: ShownRun): Task<string> {
  const before = baseline?.manifest ?? readManifest("", { dump: source.dump });
  const result = yield* diffOf({ source, before, after });
  if ("refused" in result) throw new Error(result.refused.message);
  const notes = [
    ...result.notes,
    ...(baseline ? [] : ["The change is the whole scenario, against the cluster without it."]),
  ];
  return commentOf({ ...result, notes }, { title: simulation.timeline().title });
}
