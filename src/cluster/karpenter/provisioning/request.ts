// A pod as a round sees it, and the checks that it must pass first. Follows provisioning/provisioner.go.
import { type FieldRef, within } from "../../../model/field.ts";
import { CAPACITY_TYPE, NODE_POOL_LABEL } from "../../../model/karpenter.ts";
import { REQUIRED } from "../../../model/well-known.ts";
import type { ClusterPod } from "../../state/pods-and-nodes.ts";
import { isRestricted } from "../labels.ts";
import type { Requirements, ValueSet } from "../requirements.ts";
import type { PodError } from "./pod-error.ts";
import type { PodNeeds } from "./pod-needs.ts";

/** One thing that a node's labels must meet, and where it comes from. */
export interface LabelRule {
  origin: "pool" | "pod" | "volume" | "topology" | "replacement";
  set: ValueSet;
  field?: FieldRef;
  /** The pod that brought it. */
  pod?: string;
  /** The scheduler would only take it as a wish. */
  preferred?: boolean;
  /** For a topology rule, upstream's name for its type. */
  topology?: string;
}

/** One of the places in which all of a pod's volumes could be. */
export interface VolumePlace {
  rules: readonly LabelRule[];
  requirements: Requirements;
}

export interface ProvisioningRequest {
  pod: ClusterPod;
  needs: PodNeeds;
  /** Never empty. */
  volumes: readonly VolumePlace[];
}

const CAPACITY_TYPES = ["on-demand", "spot", "reserved"];

/** Why a Pending pod is left out of the round. */
export function whyIgnored({ source, template: { spec } }: ClusterPod, needs: PodNeeds): PodError | undefined {
  const pool = needs.requirements.get(NODE_POOL_LABEL);
  if (pool && !pool.complement && pool.values.size === 0) return { kind: "opted-out", field: source };
  for (const { set, path, preferred } of [...needs.clauses, ...needs.requiredNodes.flat()]) {
    if (preferred) continue;
    const [field, values] = [within(source, ...path), [...set.values]];
    if (isRestricted(set.key)) return { kind: "restricted-label", key: set.key, field };
    const listsCapacityTypes = set.key === CAPACITY_TYPE && !set.complement && values.length > 0;
    if (listsCapacityTypes && !values.some((value) => CAPACITY_TYPES.includes(value)))
      return { kind: "capacity-type", values, field };
  }
  const term =
    spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms.findIndex(({ matchFields }) => matchFields) ?? -1;
  const path = ["affinity", "nodeAffinity", REQUIRED, "nodeSelectorTerms", term, "matchFields"];
  return term < 0 ? undefined : { kind: "match-fields", field: within(source, ...path) };
}
