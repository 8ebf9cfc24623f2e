// Follows Argo Rollouts' utils/replicaset, where that differs from the Deployment controller.
import type { PodTemplateSpec } from "../../model/pod.ts";
import { HOSTNAME, PREFERRED, REQUIRED, ROLLOUT_HASH } from "../../model/well-known.ts";
import { type Sized, shrink, totalOf } from "./rolling-update.ts";

/** One sync of a blue-green or traffic-routed rollout: no old pod goes until a whole share of new ones is up. */
export function shiftOnce<Set extends Sized>(
  latest: Set,
  old: readonly Set[],
  replicas: number,
  shares: readonly number[],
  availableIn: (set: Set) => number,
): boolean {
  // A share such as 0.07 is not exact, and must not round a whole number up.
  const partOf = (share: number): number => Math.ceil(replicas * share - 1e-9);
  for (const share of old.length > 0 ? shares : [1]) {
    if (latest.replicas < partOf(share) || latest.replicas > replicas) {
      latest.replicas = partOf(share);
      return true;
    }
    if (availableIn(latest) < partOf(share)) return false;
    if (shrink(old, totalOf(old) - partOf(1 - share), (set) => set.replicas) > 0) return true;
  }
  return false;
}

/** With the term that a strategy's `antiAffinity` adds. Without a weight it is required. */
export function keptFromStable({ metadata, spec }: PodTemplateSpec, hash: string, weight?: number): PodTemplateSpec {
  const term = { labelSelector: { matchLabels: { [ROLLOUT_HASH]: hash } }, topologyKey: HOSTNAME };
  const written = spec.affinity?.podAntiAffinity;
  const added =
    weight === undefined
      ? { [REQUIRED]: [...(written?.[REQUIRED] ?? []), term] }
      : { [PREFERRED]: [...(written?.[PREFERRED] ?? []), { weight, podAffinityTerm: term }] };
  return { metadata, spec: { ...spec, affinity: { ...spec.affinity, podAntiAffinity: { ...written, ...added } } } };
}
