// How many of a pool's nodes may go at once. Follows apis/v1/nodepool.go and disruption/helpers.go.
import { Cron } from "croner";
import { countOf, ensure } from "../../../model/collections.ts";
import { parseDuration } from "../../../model/duration.ts";
import { fieldOf } from "../../../model/field.ts";
import type { DisruptionReason, KarpenterNodePool, NodePoolBudget } from "../../../model/karpenter.ts";
import { resolvePercent } from "../../state/budgets.ts";
import type { KarpenterMoment } from "../moment.ts";
import type { Stay } from "./stay.ts";

export type Allowance = Extract<Stay, { kind: "pool-budget" }>;

const schedules = new WeakMap<NodePoolBudget, Cron | null>();

/** Null if it cannot be read. Karpenter then lets no node of the pool go. */
export function scheduleOf(budget: NodePoolBudget): Cron | null {
  return ensure(schedules, budget, () => {
    try {
      return new Cron(budget.schedule ?? "", { utcOffset: 0, mode: "5-part" });
    } catch {
      return null;
    }
  });
}

/** How many nodes the budget allows now, and in how many seconds that may change. */
function limitOf(budget: NodePoolBudget, size: number, now: number): { nodes: number; lasts: number } {
  const { nodes: written = "10%", schedule, duration = "0s" } = budget;
  const nodes = resolvePercent(written.endsWith("%") ? written : Number(written), size, Math.ceil);
  if (schedule === undefined) return { nodes, lasts: Infinity };
  const [cron, seconds] = [scheduleOf(budget), parseDuration(duration)];
  if (!cron) return { nodes: 0, lasts: Infinity };
  const hit = (cron.nextRun(new Date((now - seconds) * 1000))?.getTime() ?? Infinity) / 1000;
  return hit <= now ? { nodes, lasts: hit + seconds - now } : { nodes: Infinity, lasts: hit - now };
}

export function allowanceOf(
  pool: KarpenterNodePool,
  reason: DisruptionReason,
  { cluster, managed }: KarpenterMoment,
): Allowance {
  const members = managed.all().filter(([, each]) => each.pool === pool && !each.startupTaints);
  const taken = countOf(members, ([node]) => !node.state.ready || managed.deleting.has(node));
  const at = (...path: number[]): Allowance["field"] => fieldOf(pool, "spec", "disruption", "budgets", ...path);
  const least: Allowance = { kind: "pool-budget", reason, taken, allowed: Infinity, field: at(), until: Infinity };
  for (const [index, budget] of (pool.spec.disruption?.budgets ?? [{}]).entries()) {
    if (budget.reasons && !budget.reasons.includes(reason)) continue;
    const { nodes, lasts } = limitOf(budget, members.length, managed.start + cluster.time);
    if (nodes < least.allowed) Object.assign(least, { allowed: nodes, field: at(index), until: cluster.time + lasts });
  }
  return least;
}
