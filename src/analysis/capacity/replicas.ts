// The most replicas of one workload that fit beside everything else.
import type { LiveCluster } from "../../cluster/live-cluster.ts";
import type { StepResult } from "../../cluster/results/impact.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { countOf, sumOf } from "../../model/collections.ts";
import { plural, shortName } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import { workloadKey } from "../run/placement.ts";
import { type StrandedResource, strandedOf } from "./stranded.ts";

export interface ReplicaCapacity {
  /** `namespace/name`. */
  workload: string;
  /** How many the scenario ends with. */
  replicas: number;
  /** The most replicas in all that have a node, and take none from another pod. */
  fits: number;
  /** What stops the next one. */
  limit: string;
  /** False when the search ended before anything stopped it. */
  exact: boolean;
  /** With that many in place. */
  stranded: StrandedResource[];
}

/** A node scaler without a limit would otherwise be asked for Kubernetes' own ceiling. */
const FEWEST_TRIED = 5_000;

interface Stop {
  reason: string;
  /** How many had a node, if nothing but their own lack of one went wrong. */
  placed?: number;
}

function stopOf(cluster: LiveCluster, { playedStep, impacts }: StepResult, workload: number): Stop | undefined {
  const owner = cluster.plane.cluster.owners[workload]!;
  const victim = [...impacts].find(
    ([index, { pending, pendingBefore, after, before }]) =>
      index !== workload &&
      impacts.get(index)!.record.kind !== "DaemonSet" &&
      (pending.length > pendingBefore || after < before),
  );
  if (victim)
    return {
      reason: `The next replica preempts a pod of ${shortName(workloadKey(victim[1].record))}, which then has no node.`,
    };
  const placed = countOf(owner.pods, ({ node, terminating }) => node !== undefined && !terminating);
  if (placed >= owner.desired()) return undefined;
  const stuck = playedStep.stuck.find(({ subject }) => subject === workloadKey(owner.record));
  const { message } = impacts.get(workload) ?? cluster.untouched(workload);
  return { placed, reason: message ?? `The next replica is not started${stuck ? `: ${stuck.reason}` : ""}.` };
}

/** The cluster has played its scenario, and is left as it is. */
export function* replicaCapacity(cluster: LiveCluster, workload: number): Task<ReplicaCapacity | Refusal> {
  const { cluster: state } = cluster.plane;
  const owner = state.owners[workload]!;
  const key = workloadKey(owner.record);
  const replicas = owner.desired();
  const most = Math.max(FEWEST_TRIED, 2 * replicas, sumOf(state.nodes(), (node) => node.state.pods) + 1);
  function* scaleTo(count: number): Task<Stop | undefined> {
    return stopOf(
      cluster,
      yield* cluster.play({ scale: { workload: key, kind: owner.record.kind, replicas: count } }),
      workload,
    );
  }

  /** The cluster has `low` replicas, which fit. Each count that fits is kept, so no pod is placed many times. */
  function* search(low: number, high?: { count: number } & Stop): Task<Omit<ReplicaCapacity, "workload" | "replicas">> {
    if (high?.count === low + 1) return { fits: low, limit: high.reason, exact: true, stranded: strandedOf(cluster) };
    if (low >= most)
      return {
        fits: low,
        limit: `Nothing stops it at ${plural(low, "replica")}, and no more were tried.`,
        exact: false,
        stranded: [],
      };
    const guess = high && Math.min(high.count - 1, Math.max(low + 1, high.placed ?? (low + high.count) >> 1));
    const count = guess ?? Math.min(most, 2 * low + 8);
    const found = yield* cluster.branch(function* () {
      return (yield* scaleTo(count)) ?? (yield* search(count, high));
    });
    if (found instanceof Refusal) return yield* search(low, { count, reason: found.finding.message });
    return "fits" in found ? found : yield* search(low, { count, ...found });
  }

  return yield* cluster.branch(function* () {
    const placed = countOf(owner.pods, ({ node }) => node !== undefined);
    // Replicas that came first may have taken the room of others, and that is no fit. Listed ones are a fact.
    const yields =
      state.owners.some(({ counts }) => counts.pending > 0) && ![...owner.pods].some(({ listed }) => listed);
    const low = yields ? 0 : Math.min(placed, replicas);
    yield* scaleTo(low);
    return { workload: key, replicas, ...(yield* search(low)) };
  });
}
