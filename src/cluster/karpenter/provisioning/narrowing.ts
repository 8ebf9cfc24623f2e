// The checks of labels that existing nodes and claims share. Follows scheduling/nodeclaim.go and existingnode.go.
import { within } from "../../../model/field.ts";
import { allowsAbsence, type Conflict, conflictOf, narrowed, type Requirements } from "../requirements.ts";
import type { Mismatch } from "./pod-error.ts";
import { requirementsOfClauses } from "./pod-needs.ts";
import type { LabelRule, ProvisioningRequest } from "./request.ts";
import type { RoundTopology } from "./topology.ts";

export interface Narrowing {
  requirements: Requirements;
  /** What the pod's volumes and topology added. */
  rules: readonly LabelRule[];
  /** Topology chose among several domains, and might choose another next time. */
  chosen: boolean;
}

export interface NarrowingTarget {
  requirements: Requirements;
  /** The keys that a pod may ask for although the target does not have them. */
  mayLack(key: string): boolean;
  /** The remaining checks. It takes the pod if they pass. */
  accept(narrowing: Narrowing): Mismatch | undefined;
}

export function rulesOfPod({ pod, needs }: ProvisioningRequest): LabelRule[] {
  return needs.clauses.map(({ set, path, preferred }) => ({
    origin: "pod",
    set,
    preferred,
    pod: pod.key,
    field: within(pod.source, ...path),
  }));
}

function incompatible(
  of: "pod" | "volume" | "topology",
  conflict: Conflict,
  rules: () => readonly LabelRule[],
): Mismatch {
  const { wanted, held } = conflict;
  return {
    // Another pod may yet bring the missing key, or turn the label into one that can be absent.
    forGood: of !== "topology" && held !== undefined && !allowsAbsence(wanted),
    error: () => ({
      kind: "incompatible",
      of,
      conflict,
      field: rules().find(({ set }) => set.key === wanted.key)?.field,
    }),
  };
}

/** Gives the pod to the target, with the first place for its volumes that works; or says why not. */
export function addTo(
  target: NarrowingTarget,
  request: ProvisioningRequest,
  topology: RoundTopology,
): Mismatch | undefined {
  const { needs, volumes } = request;
  const conflict = conflictOf(target.requirements, needs.requirements, target.mayLack);
  if (conflict) return incompatible("pod", conflict, () => rulesOfPod(request));
  const withPod = narrowed(target.requirements, needs.requirements.values());

  function attempt({ rules, requirements }: ProvisioningRequest["volumes"][number]): Mismatch | undefined {
    const elsewhere = conflictOf(withPod, requirements, target.mayLack);
    if (elsewhere) return incompatible("volume", elsewhere, () => rules);
    const held = narrowed(withPod, requirements.values());
    const answers = topology.rulesFor(request, held);
    if (!Array.isArray(answers)) return answers;
    const wanted = requirementsOfClauses(answers);
    const disagreement = conflictOf(held, wanted, target.mayLack);
    if (disagreement) return incompatible("topology", disagreement, () => answers);
    const result = narrowed(held, wanted.values());
    return target.accept({ requirements: result, rules: [...rules, ...answers], chosen: result !== held });
  }

  let last: Mismatch | undefined;
  for (const place of volumes) {
    const mismatch = attempt(place);
    if (!mismatch) return undefined;
    last = last && !last.forGood ? { ...mismatch, forGood: false } : mismatch;
  }
  return last;
}
