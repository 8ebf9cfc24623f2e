// Follows cluster-autoscaler/core/scaledown/planner/planner.go.
import type { NodeVerdict } from "../../model/autoscaler.ts";
import { parseDuration } from "../../model/duration.ts";
import { fieldOf } from "../../model/field.ts";
import type { ClusterNode, ClusterPod, Work } from "../state/pods-and-nodes.ts";
import { DrainSimulation } from "./drain-simulation.ts";
import { awaitsGpus, GPU, utilizationOf, whyIneligible } from "./eligibility.ts";
import { type AutoscalingContext, sizeOf, totalCapacity } from "./groups.ts";
import { needsNewHome } from "./pod-rules.ts";
import type { Sandbox } from "./sandbox.ts";

/** An unneeded node that the limits allow to go. */
export interface Removable {
  node: ClusterNode;
  empty: boolean;
  /** The simulated time from which it may. */
  due: number;
}

export interface ScaleDownPlan {
  /** One for each node, in the cluster's order. */
  verdicts: NodeVerdict[];
  /** Soonest first. */
  removable: Removable[];
  /** When a kept node is next worth another look. */
  recheckAt: number;
}

export const NO_PLAN: ScaleDownPlan = { verdicts: [], removable: [], recheckAt: Number.POSITIVE_INFINITY };

/** Finds the unneeded nodes, and remembers from loop to loop how long each has been so. */
export class Planner {
  unneededSince = new Map<ClusterNode, number>();
  /** When each node that failed its simulation is simulated again. */
  private retryAt = new Map<ClusterNode, number>();
  /** Of those, the ones that were still failing in the last loop. */
  private failing = new Set<ClusterNode>();
  private hints: ReadonlyMap<ClusterPod, ClusterNode> = new Map();
  private readonly context: AutoscalingContext;

  constructor(context: AutoscalingContext) {
    this.context = context;
  }

  /** No node goes before `notBefore`. */
  *plan(sandbox: Sandbox, notBefore: number): Work<ScaleDownPlan> {
    const { context } = this;
    const { cluster } = context.plane;
    const nodes = cluster.nodes();
    const verdicts = new Map<ClusterNode, NodeVerdict>();
    const candidates: { node: ClusterNode; empty: boolean; share: number; idleGpus: boolean }[] = [];
    for (const node of nodes) {
      const utilization = utilizationOf(node, context);
      const verdict = whyIneligible(node, utilization, context);
      if (verdict) verdicts.set(node, verdict);
      else
        candidates.push({
          node,
          share: utilization.share,
          idleGpus: utilization.resource === GPU && utilization.share === 0,
          empty: !node.pods.some((pod) => needsNewHome(pod, context)),
        });
    }
    // Upstream leaves the order open after the first two rules.
    const wasUnneeded = ({ node }: { node: ClusterNode }): number => Number(this.unneededSince.has(node));
    candidates.sort(
      (a, b) => Number(b.empty) - Number(a.empty) || wasUnneeded(b) - wasUnneeded(a) || a.share - b.share,
    );

    const simulation = new DrainSimulation(this.hints, sandbox, context);
    const [unneededSince, retryAt, failing] = [
      new Map<ClusterNode, number>(),
      new Map<ClusterNode, number>(),
      new Set<ClusterNode>(),
    ];
    const unneeded: Removable[] = [];
    let recheckAt = Number.POSITIVE_INFINITY;
    for (const { node, empty, idleGpus } of candidates) {
      const retry = this.nextRetry(node);
      const resting = retry > cluster.time;
      // Upstream only says RecentlyUnremovable of a resting node. While the cause lasts, the cause says more.
      const failure = simulation.attempt(node, !resting);
      if (failure) {
        const next = resting ? retry : cluster.time + this.recheckTimeout();
        verdicts.set(node, idleGpus ? { ...failure, idleGpus } : failure);
        retryAt.set(node, next);
        failing.add(node);
        if (failure.until !== undefined) recheckAt = Math.min(recheckAt, this.firstRetryFrom(next, failure.until));
      } else if (resting) {
        verdicts.set(node, { node: node.state.name, reason: "RecentlyUnremovable", until: retry });
        retryAt.set(node, retry);
        recheckAt = Math.min(recheckAt, retry);
      } else {
        const since = this.unneededSince.get(node) ?? cluster.time;
        const { scaleDownUnneededTime, scaleDownUnreadyTime } = context.settings;
        const patience = parseDuration(this.isReady(node) ? scaleDownUnneededTime : scaleDownUnreadyTime);
        unneededSince.set(node, since);
        unneeded.push({ node, empty, due: Math.max(notBefore, since + patience) });
      }
      yield;
    }
    [this.unneededSince, this.retryAt, this.failing, this.hints] = [
      unneededSince,
      retryAt,
      failing,
      simulation.destinations,
    ];
    const removable = this.withinLimits(unneeded, nodes, verdicts);
    return { verdicts: nodes.flatMap((node) => verdicts.get(node) ?? []), removable, recheckAt };
  }

  private isReady(node: ClusterNode): boolean {
    return node.state.ready && !awaitsGpus(node, this.context.settings);
  }

  private recheckTimeout(): number {
    return parseDuration(this.context.settings.unremovableNodeRecheckTimeout);
  }

  private firstRetryFrom(retry: number, time: number): number {
    const period = this.recheckTimeout() || 1;
    return retry + Math.max(0, Math.ceil((time - retry) / period)) * period;
  }

  /** Loops in which nothing changed are skipped, and a failing node would have failed again in each. */
  private nextRetry(node: ClusterNode): number {
    const retry = this.retryAt.get(node) ?? 0;
    return this.failing.has(node) ? this.firstRetryFrom(retry, this.context.plane.cluster.time) : retry;
  }

  /** More nodes can be unneeded than may go. Gives each its verdict, and returns those that may. */
  private withinLimits(
    unneeded: Removable[],
    nodes: readonly ClusterNode[],
    verdicts: Map<ClusterNode, NodeVerdict>,
  ): Removable[] {
    const { pools, groupOf, settings } = this.context;
    const spareNodes = new Map(pools.map((pool) => [pool, sizeOf(pool) - pool.min]));
    const floors = settings.limits.map(({ resource, min }) => ({
      resource,
      spare: totalCapacity(nodes, resource) - min,
    }));
    const removable: Removable[] = [];
    for (const candidate of unneeded.sort((a, b) => a.due - b.due)) {
      const { node, due } = candidate;
      const pool = groupOf.get(node)?.pool;
      const spare = (pool && spareNodes.get(pool)) ?? 0;
      const floor = floors.find(({ resource, spare }) => totalCapacity([node], resource) > spare);
      const about = { node: node.state.name, unneeded: true };
      if (!pool || spare <= 0)
        verdicts.set(node, {
          ...about,
          reason: "NodeGroupMinSizeReached",
          field: pool && fieldOf(pool.object, "spec", "min"),
        });
      else if (floor) verdicts.set(node, { ...about, reason: "MinimalResourceLimitExceeded", detail: floor.resource });
      else {
        verdicts.set(node, {
          ...about,
          reason: this.isReady(node) ? "NotUnneededLongEnough" : "NotUnreadyLongEnough",
          until: due,
        });
        spareNodes.set(pool, spare - 1);
        for (const each of floors) each.spare -= totalCapacity([node], each.resource);
        removable.push(candidate);
      }
    }
    return removable;
  }
}
