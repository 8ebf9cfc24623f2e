import { builtInSpreading } from "./catalog/built-in-spreading.ts";
import { drift } from "./catalog/drift.ts";
import { neverConsolidates, weightOne } from "./catalog/karpenter.ts";
import { namespaces } from "./catalog/namespaces.ts";
import { night } from "./catalog/night.ts";
import { nodeUpgrade } from "./catalog/node-upgrade.ts";
import { packing } from "./catalog/packing.ts";
import { preemption } from "./catalog/preemption.ts";
import { quorum } from "./catalog/quorum.ts";
import { requiredOrPreferred } from "./catalog/required-or-preferred.ts";
import { spreadOrAntiAffinity } from "./catalog/spread-or-anti-affinity.ts";
import { stuckRollout } from "./catalog/stuck-rollout.ts";
import { symmetry } from "./catalog/symmetry.ts";
import { topologyKeys } from "./catalog/topology-keys.ts";
import { volumes } from "./catalog/volumes.ts";
import { weights } from "./catalog/weights.ts";
import { whatAWeightIs } from "./catalog/what-a-weight-is.ts";
import type { BuiltInLesson } from "./catalog/write.ts";

export type { BuiltInLesson };

/** An id is part of a link, so it never changes. */
export const SECTIONS: readonly { title: string; lessons: BuiltInLesson[] }[] = [
  {
    title: "How scheduling works",
    lessons: [
      requiredOrPreferred,
      whatAWeightIs,
      topologyKeys,
      symmetry,
      builtInSpreading,
      spreadOrAntiAffinity,
      stuckRollout,
      volumes,
      preemption,
    ],
  },
  { title: "Five questions that users asked", lessons: [packing, weights, quorum, namespaces, night] },
  { title: "Planning ahead", lessons: [nodeUpgrade, drift] },
  { title: "Karpenter", lessons: [weightOne, neverConsolidates] },
];

export const lessons: BuiltInLesson[] = SECTIONS.flatMap((section) => section.lessons);

/** By title: the hash of a lesson's text as it was once worded. Progress that was made in that text holds in today's. */
export const FORMER_TEXTS: ReadonlyMap<string, number> = new Map([
  [packing.title, 1948683834],
  [weights.title, 1568100614],
]);
