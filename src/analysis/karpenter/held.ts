import { preferenceOn } from "../../cluster/karpenter/disruption/outlook.ts";
import type { Stay } from "../../cluster/karpenter/disruption/stay.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import type { ClusterNode } from "../../cluster/state/pods-and-nodes.ts";

const PASSING: readonly Stay["kind"][] = ["uninitialized", "nominated", "too-soon", "no-pool", "static-pool"];
const NEEDED: readonly Stay["kind"][] = ["none-cheaper", "several-claims"];

/** The nodes that the last pass kept for something that an edit could lift. A preference is only suspected. */
export function heldNodes({ karpenter }: Simulation): { node: ClusterNode; stay: Stay }[] {
  if (!karpenter) return [];
  return [...(karpenter.reports.at(-1)?.kept ?? [])].flatMap(([node, stay]) => {
    const preference = preferenceOn(node, karpenter.setup);
    if (PASSING.includes(stay.kind) || (NEEDED.includes(stay.kind) && !preference)) return [];
    return { node, stay: { ...stay, preference } };
  });
}
