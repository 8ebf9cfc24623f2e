// Follows pkg/scheduler/framework/plugins/noderesources/resource_allocation.go.
import type { ResourceWeight } from "../../model/configuration.ts";
import type { ScoreTerm } from "../../model/explanation.ts";
import { type FieldRef, within } from "../../model/field.ts";
import { formatAmount } from "../../model/quantity.ts";
import type { PodInfo } from "../node.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

export const CPU_AND_MEMORY: readonly ResourceWeight[] = [{ name: "cpu" }, { name: "memory" }];

/** A scored resource: what nodes have and use of it, by slot, and what the pod would add. */
export interface Demand {
  name: string;
  weight: number;
  request: number;
  allocatable: Float64Array;
  requested: Float64Array;
}

const SCORED_UNASKED = new Set(["cpu", "memory", "ephemeral-storage"]);

/** Extended resources count only for a pod that asks for them. */
export function demandsOf(
  { template }: PodInfo,
  snapshot: Snapshot,
  resources: readonly ResourceWeight[],
  requests: "real" | "non-zero",
): Demand[] {
  const demands: Demand[] = [];
  for (const { name, weight } of resources) {
    const request = (requests === "real" ? template.requests : template.incomingNonZeroRequests).get(name) ?? 0;
    if (request === 0 && !SCORED_UNASKED.has(name)) continue;
    const { allocatable, requested, nonZeroRequested } = snapshot.resource(name);
    demands.push({
      name,
      weight: weight || 1,
      request,
      allocatable,
      requested: requests === "real" ? requested : nonZeroRequested,
    });
  }
  return demands;
}

/** Where the pod asks for a resource: at pod level, or in the first container that does. */
export function requestField({ template: { spec }, source }: PodInfo, resource: string): FieldRef {
  if (spec.resources?.requests?.[resource] !== undefined) return within(source, "resources", "requests", resource);
  for (const list of ["containers", "initContainers"] as const) {
    const index = spec[list]?.findIndex(({ resources }) => resources?.requests?.[resource] !== undefined) ?? -1;
    if (index >= 0) return within(source, list, index, "resources", "requests", resource);
  }
  return within(source, "containers", 0);
}

/** One term for each resource that the node has; `amountOf` says what its use comes to. */
export function usageTerms(
  pod: PodInfo,
  demands: readonly Demand[],
  slot: number,
  amountOf: (used: number, allocatable: number, demand: Demand) => string,
): ScoreTerm[] {
  return demands
    .filter(({ allocatable }) => allocatable[slot]! > 0)
    .map((demand) => {
      const { name, request } = demand;
      const [used, allocatable] = [demand.requested[slot]! + request, demand.allocatable[slot]!];
      const assumed =
        request > 0 && !pod.template.requests.has(name) ? ` (${formatAmount(name, request)} assumed)` : "";
      return {
        amount: `${name} ${amountOf(used, allocatable, demand)}`,
        text: `${formatAmount(name, used)} of ${formatAmount(name, allocatable)} requested, with this pod${assumed}`,
        field: requestField(pod, name),
      };
    });
}
