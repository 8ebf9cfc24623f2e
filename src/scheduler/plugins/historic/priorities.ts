// The priorities of 1.4 and 1.5. Most count what today's plugins count, and only scale it differently, to 0–10.
// Follows plugin/pkg/scheduler/algorithm/priorities of 1.4 and 1.5: node_affinity.go, taint_toleration.go,
// interpod_affinity.go and the resource priorities.
import type { PluginArgs } from "../../../model/configuration.ts";
import { maxOf, minOf, rescale } from "../../arithmetic.ts";
import type { PodInfo } from "../../node.ts";
import type { Plugin, Scorer } from "../../plugin.ts";
import type { Snapshot } from "../../snapshot/snapshot.ts";
import { fractionTerms } from "../balanced-allocation.ts";
import { interPodFilters } from "../inter-pod-affinity/filtering.ts";
import { interPodScorer } from "../inter-pod-affinity/scoring.ts";
import { nodeAffinityScorer } from "../node-affinity.ts";
import { allocationScorer, leastAllocated } from "../node-resources-fit.ts";
import { CPU_AND_MEMORY, demandsOf } from "../resource-demand.ts";
import { taintScorer } from "../taint-toleration.ts";
import { MAX_PRIORITY, selectorSpreadScorer } from "./selector-spread.ts";

type Priority = NonNullable<Plugin["score"]>;

/** The range starts out as 0 to 0, so equal positive sums all score 10. */
function scaledFromZero(scorer: Scorer | undefined): Scorer | undefined {
  return (
    scorer && { ...scorer, normalize: (scores) => rescale(scores, minOf(scores, 0), maxOf(scores, 0), MAX_PRIORITY) }
  );
}

export function interPodAffinityPriority(args: PluginArgs): Plugin {
  return {
    filters: (pod, snapshot) => interPodFilters(pod, snapshot, "a partner each"),
    score: { topic: "podAffinity", prepare: (pod, snapshot) => scaledFromZero(interPodScorer(pod, snapshot, args)) },
  };
}

export const nodeAffinityPriority: Priority = {
  topic: "nodeAffinity",
  prepare: (pod, snapshot) => scaledFromZero(nodeAffinityScorer(pod, snapshot)),
};

export const taintTolerationPriority: Priority = {
  topic: "taints",
  prepare: (pod, snapshot) => ({
    ...taintScorer(pod, snapshot),
    normalize(scores) {
      const max = maxOf(scores, 0);
      scores.forEach((count, i) => {
        scores[i] = max === 0 ? MAX_PRIORITY : Math.trunc((1 - count / max) * MAX_PRIORITY);
      });
    },
  }),
};

export const leastRequestedPriority: Priority = {
  topic: "resources",
  prepare: (pod, snapshot) => allocationScorer(pod, snapshot, leastAllocated(MAX_PRIORITY)),
};

function balanceScorer(pod: PodInfo, snapshot: Snapshot): Scorer {
  const demands = demandsOf(pod, snapshot, CPU_AND_MEMORY, "non-zero");
  return {
    label: "Balance",
    score(slot) {
      const [cpu = 1, memory = 1] = demands.map(
        ({ requested, request, allocatable }) => (requested[slot]! + request) / allocatable[slot]!,
      );
      return cpu < 1 && memory < 1 ? Math.trunc(MAX_PRIORITY - Math.abs(cpu - memory) * MAX_PRIORITY) : 0;
    },
    terms: (slot) => fractionTerms(pod, demands, slot),
  };
}

export const balancedResourceAllocation: Priority = { topic: "balance", prepare: balanceScorer };

export const selectorSpreadPriority: Priority = { topic: "spread", prepare: selectorSpreadScorer };
