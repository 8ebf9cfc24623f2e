// Follows Score in pkg/scheduler/framework/plugins/volumebinding/volume_binding.go, and scorer.go at its default shape.
import { ensure, sumOf } from "../../../model/collections.ts";
import { formatAmount } from "../../../model/quantity.ts";
import type { NodeState } from "../../../model/timeline.ts";
import { MAX_SCORE, scaled } from "../../arithmetic.ts";
import type { Plugin } from "../../plugin.ts";
import { type BoundVolume, freeVolumeFor, smallestFirst } from "../../snapshot/claims.ts";
import { capacitiesOn } from "./binding.ts";
import { type ClaimMount, mountsOf } from "./mounts.ts";

/** What the claims of one StorageClass would take of a node's storage, in bytes. */
interface Usage {
  requested: number;
  capacity: number;
  first: ClaimMount;
}

/** Of the listed volumes that the claims would bind or, if they bind none, of what the driver reports. */
function usagesOn(node: NodeState, unbound: readonly ClaimMount[]): Usage[] {
  const [binding, provisioning] = [new Map<string, Usage>(), new Map<string, Usage>()];
  const chosen = new Set<BoundVolume>();
  for (const mount of unbound) {
    const { claim } = mount;
    const { size = 0, className = "" } = claim;
    const volume = claim.selectedNode === undefined ? freeVolumeFor(claim, node, chosen) : undefined;
    const report = capacitiesOn(node, claim.provisioning?.capacities ?? []).find(({ largest }) => largest >= size);
    if (!volume && !report) continue;
    const usage = ensure(volume ? binding : provisioning, className, () => ({
      requested: 0,
      capacity: 0,
      first: mount,
    }));
    usage.requested += size;
    if (volume) {
      chosen.add(volume);
      usage.capacity += volume.size ?? size;
    } else if (report) usage.capacity = Number.isFinite(report.total) ? report.total : report.largest;
  }
  return [...(binding.size > 0 ? binding : provisioning).values()];
}

function percentLeft({ requested, capacity }: Usage): number {
  return capacity === 0 || requested > capacity ? 0 : MAX_SCORE - scaled(requested, capacity);
}

export const storageCapacityScore: NonNullable<Plugin["score"]> = {
  topic: "storage",
  prepare(pod, snapshot) {
    const unbound = mountsOf(pod, snapshot)
      .filter(({ claim }) => !claim.volume && !claim.first && (claim.candidatesOn ?? claim.provisioning?.capacities))
      .sort((a, b) => smallestFirst(a.claim, b.claim));
    if (unbound.length === 0) return undefined;
    const usagesAt = (slot: number): Usage[] => usagesOn(snapshot.node(slot).state, unbound);
    return {
      label: "Free storage",
      score(slot) {
        const usages = usagesAt(slot);
        return usages.length > 0 ? Math.round(sumOf(usages, percentLeft) / usages.length) : 0;
      },
      terms: (slot) =>
        usagesAt(slot).map((usage) => ({
          amount: `${percentLeft(usage)}% left`,
          text: `${formatAmount("memory", usage.requested)} of ${formatAmount("memory", usage.capacity)} in class ${usage.first.claim.className}`,
          field: usage.first.field,
        })),
    };
  },
};
