// Follows pkg/scheduler/framework/plugins/tainttoleration/taint_toleration.go.
import type { Taint } from "../../model/pod.ts";
import { formatTaint, isTolerated } from "../../model/taint.ts";
import { scaleToMax } from "../arithmetic.ts";
import type { NodeInfo, PodInfo } from "../node.ts";
import { fromColumn, never, type Plugin, type Scorer } from "../plugin.ts";
import type { PodTemplate } from "../pod.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";

function untolerated({ spec }: PodTemplate, { state }: NodeInfo, strength: "hard" | "soft"): Taint[] {
  return state.taints.filter(
    (taint) =>
      (taint.effect === "PreferNoSchedule") === (strength === "soft") && !isTolerated(taint, spec.tolerations ?? []),
  );
}

function untoleratedCounts(template: PodTemplate, snapshot: Snapshot, strength: "hard" | "soft"): Float64Array | null {
  const topic = strength === "hard" ? "hardTaints" : "softTaints";
  const count = (node: NodeInfo): number => untolerated(template, node, strength).length;
  return snapshot.column(topic, template.tolerationsKey, count, snapshot.taintedNodes());
}

/** By slot, how many taints keep the pod off; null if none does anywhere. */
export function repellingTaints(template: PodTemplate, snapshot: Snapshot): Float64Array | null {
  return untoleratedCounts(template, snapshot, "hard");
}

export function taintScorer({ template }: PodInfo, snapshot: Snapshot): Scorer {
  const counts = untoleratedCounts(template, snapshot, "soft");
  return {
    label: "Taints",
    ...fromColumn(counts),
    normalize: (scores) => scaleToMax(scores, "lower is better"),
    terms(slot) {
      const node = snapshot.node(slot);
      return untolerated(template, node, "soft").map((taint) => ({
        amount: "1 taint",
        text: `${formatTaint(taint)} is not tolerated; fewer is better`,
        field: node.state.source,
      }));
    },
  };
}

export function taintToleration(): Plugin {
  return {
    localKey: ({ tolerationsKey }) => tolerationsKey,
    filters({ template }, snapshot) {
      const counts = repellingTaints(template, snapshot);
      if (!counts) return [];
      return [
        {
          cause: (slot) => ({ kind: "taint", taint: untolerated(template, snapshot.node(slot), "hard")[0]! }),
          rejects: (slot) => counts[slot]! > 0,
          resolvable: never,
          evidence(slot) {
            const node = snapshot.node(slot);
            return untolerated(template, node, "hard").map((taint) => ({
              text: `The pod does not tolerate the taint ${formatTaint(taint)}.`,
              field: node.state.source,
            }));
          },
        },
      ];
    },
    score: { topic: "taints", prepare: taintScorer },
  };
}
