// Follows pkg/scheduler/framework/plugins/noderesources/fit.go, and the strategies beside it.

import type { PluginArgs, ScoringStrategy } from "../../model/configuration.ts";
import { formatAmount } from "../../model/quantity.ts";
import type { Traits } from "../../model/traits.ts";
import { MAX_SCORE, scaled } from "../arithmetic.ts";
import type { PodInfo } from "../node.ts";
import { always, type Filter, type Plugin, type Scorer } from "../plugin.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { CPU_AND_MEMORY, demandsOf, requestField, usageTerms } from "./resource-demand.ts";

function podCountFilter(snapshot: Snapshot): Filter {
  const { allocatable, requested } = snapshot.resource("pods");
  return {
    cause: { kind: "too-many-pods" },
    rejects: (slot) => requested[slot]! >= allocatable[slot]!,
    resolvable: always,
    evidence: (slot) => [
      {
        text: `The node allows ${allocatable[slot]} pods and has ${requested[slot]}.`,
        field: snapshot.node(slot).state.source,
      },
    ],
  };
}

function shortageFilter(pod: PodInfo, snapshot: Snapshot, resource: string, request: number, traits: Traits): Filter {
  const { allocatable, requested } = snapshot.resource(resource);
  return {
    cause: { kind: "insufficient", resource },
    rejects: (slot) => request > allocatable[slot]! - requested[slot]!,
    resolvable: traits.oversizeIsUnresolvable ? (slot) => request <= allocatable[slot]! : always,
    evidence(slot) {
      const format = (amount: number): string => formatAmount(resource, amount);
      const total = allocatable[slot]!;
      const free = Math.max(0, total - requested[slot]!);
      const supply = total === 0 ? "none" : `${format(free)} free of ${format(total)}`;
      const text = `The pod needs ${format(request)} ${resource}, and the node has ${supply}.`;
      const shortfall = { resource, request, missing: request - (total - requested[slot]!) };
      return [{ text, shortfall, field: requestField(pod, resource) }];
    },
  };
}

export interface Strategy {
  label: string;
  /** What a resource's score is a measure of. */
  unit: string;
  rate(used: number, allocatable: number): number;
  /** RequestedToCapacityRatio leaves zeros out of its mean, and rounds where the others truncate. */
  roundsNonZeros?: boolean;
}

export function leastAllocated(maxScore: number): Strategy {
  return {
    label: "Free resources",
    unit: maxScore === MAX_SCORE ? "% free" : `/${maxScore} free`,
    rate: (used, allocatable) => (used > allocatable ? 0 : scaled(allocatable - used, allocatable, maxScore)),
  };
}

function utilization(used: number, allocatable: number): number {
  return scaled(Math.min(used, allocatable), allocatable);
}

function requestedToCapacityRatio({ requestedToCapacityRatio: ratio }: ScoringStrategy): Strategy {
  const points = (ratio?.shape ?? []).map(({ utilization: x = 0, score = 0 }) => ({ x, y: (score * MAX_SCORE) / 10 }));
  return {
    label: "Resource curve",
    unit: " on the curve",
    roundsNonZeros: true,
    rate(used, allocatable) {
      const x = utilization(used, allocatable);
      const next = points.findIndex((point) => x <= point.x);
      const [low, high] = [points[next - 1], points[next]];
      if (!low || !high) return (high ?? points.at(-1))?.y ?? 0;
      return low.y + Math.trunc(((high.y - low.y) * (x - low.x)) / (high.x - low.x));
    },
  };
}

function strategyOf(config: ScoringStrategy): Strategy {
  if (config.type === "MostAllocated") return { label: "Used resources", unit: "% used", rate: utilization };
  return config.type === "RequestedToCapacityRatio" ? requestedToCapacityRatio(config) : leastAllocated(MAX_SCORE);
}

export function allocationScorer(
  pod: PodInfo,
  snapshot: Snapshot,
  strategy: Strategy,
  resources = CPU_AND_MEMORY,
): Scorer {
  const { label, unit, rate, roundsNonZeros } = strategy;
  const demands = demandsOf(pod, snapshot, resources, "non-zero");
  return {
    label,
    score(slot) {
      let sum = 0;
      let weights = 0;
      for (let i = 0; i < demands.length; i++) {
        const { allocatable, requested, request, weight } = demands[i]!;
        if (allocatable[slot] === 0) continue;
        const score = rate(requested[slot]! + request, allocatable[slot]!);
        if (roundsNonZeros && score === 0) continue;
        sum += score * weight;
        weights += weight;
      }
      if (weights === 0) return 0;
      return roundsNonZeros ? Math.round(sum / weights) : Math.trunc(sum / weights);
    },
    terms: (slot) =>
      usageTerms(
        pod,
        demands,
        slot,
        (used, allocatable, { weight }) => `${rate(used, allocatable)}${unit}${weight > 1 ? ` × ${weight}` : ""}`,
      ),
  };
}

export function nodeResourcesFit(
  { scoringStrategy = {}, ignoredResources = [], ignoredResourceGroups = [] }: PluginArgs,
  traits: Traits,
): Plugin {
  const strategy = strategyOf(scoringStrategy);
  const resources = scoringStrategy.resources?.length ? scoringStrategy.resources : CPU_AND_MEMORY;
  const isIgnored = (resource: string): boolean =>
    resource.includes("/") &&
    (ignoredResources.includes(resource) || ignoredResourceGroups.some((group) => resource.startsWith(`${group}/`)));
  return {
    localKey: ({ requests, incomingNonZeroRequests }) => `${[...requests]} ${[...incomingNonZeroRequests]}`,
    reportsEveryReason: true,
    filters(pod, snapshot) {
      const filters = [podCountFilter(snapshot)];
      pod.template.requests.forEach((request, resource) => {
        if (request > 0 && !isIgnored(resource)) filters.push(shortageFilter(pod, snapshot, resource, request, traits));
      });
      return filters;
    },
    score: { topic: "resources", prepare: (pod, snapshot) => allocationScorer(pod, snapshot, strategy, resources) },
  };
}
