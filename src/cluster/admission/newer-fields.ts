// The fields of a pod that a release lacks, or has behind a closed gate. Follows dropDisabledFields in pkg/api/pod/util.go.
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { FieldRef, Path } from "../../model/field.ts";
import type { PodAffinity, PodAffinityTerm, PodSpec } from "../../model/pod.ts";
import { firstWith } from "../../model/releases.ts";
import type { Trait, Traits } from "../../model/traits.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { restartAllRuleOf } from "../../scheduler/plugins/node-declared-features.ts";

export interface NewerField {
  /** As in "Kubernetes 1.30 ignores ...". */
  name: string;
  needs: Trait;
  /** The first release that has it at all, where its trait does not tell. */
  since?: string;
  /** The API server refuses the object, where it drops the other fields. */
  refuses?: boolean;
}

interface PodField extends NewerField {
  /** Where it first stands in the spec. */
  find(spec: PodSpec): Path | undefined;
  /** What takes the place of those parts of the spec. */
  drop?(spec: PodSpec): Partial<PodSpec>;
}

type Finder = Pick<PodField, "find" | "drop">;

function ofSpec(key: keyof PodSpec): Finder {
  const isSet = (value: unknown): boolean => Boolean(value) && !(Array.isArray(value) && value.length === 0);
  return { find: (spec) => (isSet(spec[key]) ? [key] : undefined), drop: () => ({ [key]: undefined }) };
}

function ofItems<Item>(
  key: keyof PodSpec,
  items: Item[] | undefined,
  find: (item: Item) => Path | undefined,
): Path | undefined {
  for (const [index, item] of items?.entries() ?? []) {
    const path = find(item);
    if (path) return [key, index, ...path];
  }
  return undefined;
}

function ofAffinityTerms(key: keyof PodAffinityTerm): Finder {
  const without = (term: PodAffinityTerm): PodAffinityTerm => ({ ...term, [key]: undefined });
  const section = (terms?: PodAffinity): PodAffinity | undefined =>
    terms && {
      [REQUIRED]: terms[REQUIRED]?.map(without),
      [PREFERRED]: terms[PREFERRED]?.map((term) => ({ ...term, podAffinityTerm: without(term.podAffinityTerm) })),
    };
  return {
    find({ affinity }) {
      for (const name of ["podAffinity", "podAntiAffinity"] as const) {
        const required = affinity?.[name]?.[REQUIRED]?.findIndex((term) => term[key]) ?? -1;
        if (required >= 0) return ["affinity", name, REQUIRED, required, key];
        const preferred = affinity?.[name]?.[PREFERRED]?.findIndex((term) => term.podAffinityTerm[key]) ?? -1;
        if (preferred >= 0) return ["affinity", name, PREFERRED, preferred, "podAffinityTerm", key];
      }
      return undefined;
    },
    drop: ({ affinity }) => ({
      affinity: {
        ...affinity,
        podAffinity: section(affinity?.podAffinity),
        podAntiAffinity: section(affinity?.podAntiAffinity),
      },
    }),
  };
}

const POD_FIELDS: readonly PodField[] = [
  { name: "topology spread constraints", needs: "schedulingFramework", ...ofSpec("topologySpreadConstraints") },
  { name: "pod priorities", needs: "schedulingFramework", ...ofSpec("priorityClassName") },
  { name: "namespaceSelector", needs: "schedulingFramework", ...ofAffinityTerms("namespaceSelector") },
  {
    name: "matchLabelKeys in pod affinity",
    needs: "MatchLabelKeysInPodAffinity",
    ...ofAffinityTerms("matchLabelKeys"),
  },
  { name: "mismatchLabelKeys", needs: "MatchLabelKeysInPodAffinity", ...ofAffinityTerms("mismatchLabelKeys") },
  { name: "pod-level resources", needs: "PodLevelResources", ...ofSpec("resources") },
  { name: "resourceClaims", needs: "DynamicResourceAllocation", ...ofSpec("resourceClaims") },
  {
    name: "image volumes",
    needs: "ImageVolume",
    find: ({ volumes }) => ofItems("volumes", volumes, ({ image }) => image && ["image"]),
  },
  { name: "RestartAllContainers rules", needs: "RestartAllContainersOnContainerExits", find: restartAllRuleOf },
  {
    name: "Gt and Lt tolerations",
    needs: "TaintTolerationComparisonOperators",
    since: "1.35",
    refuses: true,
    find: ({ tolerations }) =>
      ofItems("tolerations", tolerations, ({ operator }) =>
        operator === "Gt" || operator === "Lt" ? ["operator"] : undefined,
      ),
  },
  { name: "workloadRef", needs: "GenericWorkload", since: "1.35", ...ofSpec("workloadRef") },
  { name: "schedulingGroup", needs: "GenericWorkload", since: "1.36", ...ofSpec("schedulingGroup") },
  { name: "evictionResponders", needs: "EvictionRequestAPI", since: "1.37", ...ofSpec("evictionResponders") },
];

/** Takes out of a spec what the release lacks, and lists it. */
export function dropNewerFields(spec: PodSpec, traits: Traits): { field: NewerField; path: Path }[] {
  const found: { field: NewerField; path: Path }[] = [];
  for (const field of POD_FIELDS) {
    const path = traits[field.needs] ? undefined : field.find(spec);
    if (!path) continue;
    found.push({ field, path });
    Object.assign(spec, field.drop?.(spec));
  }
  return found;
}

/** A cluster may have opened a gate that no release opens, so then the run cannot tell what happens. */
export function newerFieldFinding(
  { name, needs, since, refuses }: NewerField,
  version: string,
  field: FieldRef,
): Required<FieldDiagnostic> {
  const first = firstWith(needs)?.version;
  const outcome = `Kubernetes ${version} ${refuses ? "refuses" : "ignores"} ${name}`;
  const message = first
    ? `${outcome}: choose ${first} or later.`
    : `${outcome}. That takes ${since} with the feature gate ${needs}, which no release opens by default and is not modelled.`;
  return { severity: "warning", code: first ? "newer-than-scheduler" : "not-modelled", message, field };
}
