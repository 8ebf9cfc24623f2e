import { ensure } from "../../model/collections.ts";
import type { FieldRef } from "../../model/field.ts";
import type { Budget, BudgetStatus } from "../state/budgets.ts";
import type { Cluster } from "../state/cluster.ts";
import { evictionBlockers, isMirror } from "../state/eviction.ts";

/** A disruption budget for which the API server would refuse an eviction. */
export interface BlockingBudget extends BudgetStatus {
  /** `namespace/name`. */
  name: string;
  source: FieldRef;
  /** The pods that may not go, by their index in the timeline. */
  pods: number[];
  /** How many pods it selects. */
  selected: number;
  /** Another budget over the same pod. Kubernetes evicts no pod that has two. */
  overlaps?: string;
}

/** At the end of the run. A drain leaves DaemonSet and static pods alone, so they count for nothing. */
export function blockingBudgets(cluster: Cluster): BlockingBudget[] {
  const { journal } = cluster;
  journal.seek(journal.events.length);
  const blocking = new Map<Budget, BlockingBudget>();
  for (const pod of journal.pods) {
    if (pod.gone || !pod.node || pod.owner.record.kind === "DaemonSet" || isMirror(pod)) continue;
    const [budget, other] = evictionBlockers(cluster, pod);
    if (!budget) continue;
    const { name, source, pods } = budget;
    const start = (): BlockingBudget => ({
      ...budget.status(),
      name,
      source,
      pods: [],
      selected: pods.size,
      overlaps: other?.name,
    });
    ensure(blocking, budget, start).pods.push(pod.index);
  }
  return [...blocking.values()];
}
