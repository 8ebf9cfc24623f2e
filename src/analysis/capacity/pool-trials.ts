// What goes wrong on a cluster whose pool has a given size.
import { LiveCluster } from "../../cluster/live-cluster.ts";
import type { StepResult } from "../../cluster/results/impact.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { isIrreplaceable } from "../../cluster/steps/resize.ts";
import { groupBy } from "../../model/collections.ts";
import { poolNameOf } from "../../model/machine.ts";
import { hasKind, type KubeObject, ofKind, specOf } from "../../model/objects.ts";
import { bareName, listOf } from "../../model/phrase.ts";
import type { Step } from "../../model/scenario.ts";
import type { Task } from "../../model/task.ts";
import { zoneOf } from "../../scheduler/node.ts";
import type { Finding } from "../findings/finding.ts";
import { workloadKey } from "../run/placement.ts";
import { withSpec } from "../run/rerun.ts";

export const POOL_GOALS = ["place", "drain", "zoneLoss"] as const;
export type PoolGoal = (typeof POOL_GOALS)[number];

/** A workload's pods that have no node, or that hold up a drain. */
export interface PoolShortfall extends Finding {
  count: number;
}

/** Does the work on the settled cluster with that many nodes in the pool. */
export type AtSize = <Result>(
  count: number,
  work: (cluster: LiveCluster, lost: PoolShortfall[]) => Task<Result>,
) => Task<Result | Refusal>;

/**
 * A pool that makes all its nodes starts afresh at each size. Listed nodes hold listed pods, so those are resized.
 * Node scalers are left out, since the question is what a fixed size does.
 */
export function* sizesOf(
  all: readonly KubeObject[],
  pool: string,
  seed: number,
): Task<{ atSize: AtSize; start: LiveCluster }> {
  const objects = withSpec(all, {
    steps: specOf(all).steps?.filter((step) => "scale" in step || "apply" in step) ?? [],
  });
  const start = new LiveCluster(objects, []);
  const isListed = start.plane.cluster
    .nodes()
    .some(
      ({ state, pods }) => poolNameOf(state) === pool && (pods.length > 0 || state.source.object.startsWith("Node/")),
    );
  const written = ofKind(objects, "NodePool").find(({ metadata }) => metadata.name === pool);
  yield* start.playScenario({ seed });

  const afresh: AtSize = function* (count, work) {
    const sized = objects.map((object) =>
      object === written && hasKind(object, "NodePool") ? { ...object, spec: { ...object.spec, count } } : object,
    );
    const cluster = new LiveCluster(sized, []);
    return yield* cluster.branch(function* () {
      yield* cluster.playScenario({ seed });
      return yield* work(cluster, []);
    });
  };
  const resized: AtSize = (count, work) =>
    start.branch(function* () {
      const lone = start.plane.cluster.journal.pods.filter((pod) => pod.node && isIrreplaceable(pod));
      yield* start.play({ resize: { pool, count } });
      const lost = lone
        .filter(({ gone }) => gone)
        .map(({ key }) => ({
          subject: key,
          count: 1,
          message: `${bareName(key)} has no owner, so it is lost with its node.`,
        }));
      return yield* work(start, lost);
    });
  return { start, atSize: written && !isListed ? afresh : resized };
}

function pendingOf(cluster: LiveCluster, workload: number, lead = ""): PoolShortfall {
  const { record, pending, message = "the scheduler does not try it." } = cluster.untouched(workload);
  const has = `${listOf(pending.map(bareName), 2)} ${pending.length === 1 ? "has" : "have"} no node`;
  return { subject: workloadKey(record), count: pending.length, message: `${lead}${has}: ${message}` };
}

export function unplaced(cluster: LiveCluster): PoolShortfall[] {
  return cluster.plane.cluster.owners
    .filter(({ counts, record }) => counts.pending > 0 && record.kind !== "DaemonSet")
    .map(({ index }) => pendingOf(cluster, index));
}

function shortfallsOf(cluster: LiveCluster, { playedStep: { title, stuck }, impacts }: StepResult): PoolShortfall[] {
  const stranded = [...impacts].filter(([, { pending, pendingBefore }]) => pending.length > pendingBefore);
  const held = stuck
    .filter(({ kind }) => kind === "drain")
    .flatMap(({ pods, reason }) =>
      pods.map((pod) => {
        const { record } = cluster.plane.cluster.owners[cluster.workloadOf(pod)!]!;
        return { subject: workloadKey(record), count: 1, message: `“${title}” sticks: ${reason}.` };
      }),
    );
  return [...stranded.map(([workload]) => pendingOf(cluster, workload, `After “${title}”, `)), ...held];
}

/** The fullest nodes come first, since theirs are the drains that fail. */
function stepsFor(goal: PoolGoal, { plane }: LiveCluster): Step[] {
  const nodes = plane.cluster.nodes().filter(({ state, pods }) => state.ready && pods.length > 0);
  if (goal === "drain")
    return nodes.sort((a, b) => b.pods.length - a.pods.length).map(({ state }) => ({ drain: { node: state.name } }));
  const zones = goal === "zoneLoss" ? [...groupBy(nodes, ({ state }) => zoneOf(state.labels)).keys()] : [];
  return zones.flatMap((zone) => (zone === undefined ? [] : { fail: { zone } }));
}

/** Each workload that the goal's disruptions hurt. With `enough`, it stops at the first that this accepts. */
export function* disrupted(
  goal: PoolGoal,
  cluster: LiveCluster,
  enough?: (found: PoolShortfall) => boolean,
): Task<PoolShortfall[]> {
  const found = new Map<string, PoolShortfall>();
  for (const step of stepsFor(goal, cluster)) {
    const shortfalls = yield* cluster.branch(function* () {
      return shortfallsOf(cluster, yield* cluster.play(step));
    });
    if (shortfalls instanceof Refusal) return [{ subject: "", count: 1, message: shortfalls.finding.message }];
    for (const shortfall of shortfalls) if (!found.has(shortfall.subject)) found.set(shortfall.subject, shortfall);
    if (enough && shortfalls.some(enough)) break;
  }
  return [...found.values()];
}
