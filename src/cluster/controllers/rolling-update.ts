// The Deployment controller's arithmetic. It sets how many replicas each ReplicaSet should have, and touches no pod.
// Follows pkg/controller/deployment/rolling.go and util/deployment_util.go.
import { sumOf } from "../../model/collections.ts";
import type { IntOrPercent } from "../../model/resource.ts";
import type { Deployment } from "../../model/workloads.ts";
import { resolvePercent } from "../state/budgets.ts";

export const DEFAULT_ALLOWANCE: IntOrPercent = "25%";

export interface Sized {
  replicas: number;
}

export interface Allowances {
  surge: number;
  unavailable: number;
}

export function allowancesOf({ spec }: Deployment, replicas: number): Allowances {
  const { maxSurge = DEFAULT_ALLOWANCE, maxUnavailable = DEFAULT_ALLOWANCE } = spec.strategy?.rollingUpdate ?? {};
  const surge = resolvePercent(maxSurge, replicas, Math.ceil);
  const unavailable = resolvePercent(maxUnavailable, replicas, Math.floor);
  return { surge, unavailable: Math.min(replicas, surge === 0 && unavailable === 0 ? 1 : unavailable) };
}

export function totalOf(sets: readonly Sized[]): number {
  return sumOf(sets, ({ replicas }) => replicas);
}

/** Takes up to `most` replicas from the sets in turn, and no more than `spare` from any one. */
export function shrink<Set extends Sized>(sets: readonly Set[], most: number, spare: (set: Set) => number): number {
  let taken = 0;
  for (const set of sets) {
    const count = Math.max(0, Math.min(most - taken, spare(set)));
    set.replicas -= count;
    taken += count;
  }
  return taken;
}

/** One sync of a rolling update; `old` is oldest first. False if it can do nothing. */
export function rollOnce<Set extends Sized>(
  latest: Set,
  old: readonly Set[],
  replicas: number,
  { surge, unavailable }: Allowances,
  availableIn: (set: Set) => number,
): boolean {
  const total = latest.replicas + totalOf(old);
  const wanted = Math.min(replicas, Math.max(latest.replicas, latest.replicas + replicas + surge - total));
  if (wanted !== latest.replicas) {
    latest.replicas = wanted;
    return true;
  }
  const minAvailable = replicas - unavailable;
  const budget = total - minAvailable - (latest.replicas - availableIn(latest));
  if (budget <= 0) return false;
  const unhealthy = shrink(old, budget, (set) => set.replicas - availableIn(set));
  const healthy = shrink(old, sumOf([latest, ...old], availableIn) - minAvailable, (set) => set.replicas);
  return unhealthy + healthy > 0;
}

/** Scaling in mid-rollout keeps the sets in proportion; the largest takes what rounding leaves. `sets` is oldest first. */
export function scaleInProportion(sets: readonly Sized[], previousMax: number, max: number): void {
  const change = max - totalOf(sets);
  const bySize = (change > 0 ? sets.toReversed() : sets).toSorted((a, b) => b.replicas - a.replicas);
  let left = change;
  for (const set of bySize) {
    if (left === 0) return;
    const share = Math.round((set.replicas * max) / Math.max(1, previousMax)) - set.replicas;
    const added = change > 0 ? Math.min(share, left) : Math.max(share, left);
    set.replicas += added;
    left -= added;
  }
  if (bySize[0]) bySize[0].replicas = Math.max(0, bySize[0].replicas + left);
}
