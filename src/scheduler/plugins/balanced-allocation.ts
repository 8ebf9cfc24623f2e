// Follows pkg/scheduler/framework/plugins/noderesources/balanced_allocation.go.

import type { PluginArgs } from "../../model/configuration.ts";
import type { ScoreTerm } from "../../model/explanation.ts";
import type { Traits } from "../../model/traits.ts";
import { MAX_SCORE } from "../arithmetic.ts";
import type { PodInfo } from "../node.ts";
import type { Plugin } from "../plugin.ts";
import { CPU_AND_MEMORY, type Demand, demandsOf, usageTerms } from "./resource-demand.ts";

function fractionOf({ allocatable, requested, request }: Demand, slot: number): number {
  return Math.min(1, (requested[slot]! + request) / allocatable[slot]!);
}

function deviationOf(demands: readonly Demand[], slot: number): number {
  if (demands.length === 2) {
    const first = demands[0]!;
    const second = demands[1]!;
    if (first.allocatable[slot] === 0 || second.allocatable[slot] === 0) return 0;
    return Math.abs((fractionOf(first, slot) - fractionOf(second, slot)) / 2);
  }
  const present = demands.filter(({ allocatable }) => allocatable[slot]! > 0);
  if (present.length <= 2) return present.length === 2 ? deviationOf(present, slot) : 0;
  const fractions = present.map((demand) => fractionOf(demand, slot));
  const mean = fractions.reduce((sum, fraction) => sum + fraction) / fractions.length;
  return Math.sqrt(
    fractions.reduce((sum, fraction) => sum + (fraction - mean) * (fraction - mean), 0) / fractions.length,
  );
}

function balanceOf(demands: readonly Demand[], slot: number): number {
  return Math.trunc((1 - deviationOf(demands, slot)) * MAX_SCORE);
}

export function fractionTerms(pod: PodInfo, demands: readonly Demand[], slot: number): ScoreTerm[] {
  return usageTerms(pod, demands, slot, (used, allocatable) => `${Math.round((100 * used) / allocatable)}% used`);
}

export function balancedAllocation({ resources }: PluginArgs, traits: Traits): Plugin {
  return {
    localKey: ({ requests }) => `${[...requests]}`,
    score: {
      topic: "balance",
      prepare(pod, snapshot) {
        const demands = demandsOf(pod, snapshot, resources?.length ? resources : CPU_AND_MEMORY, "real");
        if (traits.balanceSkipsEmptyPods && demands.every(({ request }) => request === 0)) return undefined;
        const terms = (slot: number): ScoreTerm[] => fractionTerms(pod, demands, slot);
        if (!traits.balanceScoresImprovement)
          return { label: "Balance", score: (slot) => balanceOf(demands, slot), terms };
        const without = demands.map((demand) => ({ ...demand, request: 0 }));
        return {
          label: "Balance gained",
          score: (slot) => 50 + Math.trunc((50 + balanceOf(demands, slot) - balanceOf(without, slot)) / 2),
          terms: (slot) => [
            ...terms(slot),
            {
              amount: `${balanceOf(without, slot)} to ${balanceOf(demands, slot)}`,
              text: "balance before and after; no change scores 75",
            },
          ],
        };
      },
    },
  };
}
