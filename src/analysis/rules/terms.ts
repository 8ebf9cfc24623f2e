import { type FieldRef, within } from "../../model/field.ts";
import type {
  Labels,
  NodeSelectorTerm,
  PodAffinityTerm,
  Toleration,
  TopologySpreadConstraint,
} from "../../model/pod.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import type { WrittenTemplate } from "./templates.ts";

interface Entry {
  /** The entry in its list. */
  field: FieldRef;
}

interface Weighable extends Entry {
  /** The term itself, which a preferred entry wraps. */
  termField: FieldRef;
  /** Absent when the term is required. */
  weight?: number;
}

export interface PodTerm extends Weighable {
  kind: "podAffinity" | "podAntiAffinity";
  term: PodAffinityTerm;
}

export interface NodeTerm extends Weighable {
  kind: "nodeAffinity";
  term: NodeSelectorTerm;
}

export interface NodeSelectorLabels extends Entry {
  kind: "nodeSelector";
  labels: Labels;
}

export interface SpreadTerm extends Entry {
  kind: "spread";
  term: TopologySpreadConstraint;
}

export interface TolerationTerm extends Entry {
  kind: "toleration";
  toleration: Toleration;
}

/** One statement of a pod spec about where it may run. */
export type Term = PodTerm | NodeTerm | NodeSelectorLabels | SpreadTerm | TolerationTerm;

export function termsOf({ spec, specField }: WrittenTemplate): Term[] {
  const terms: Term[] = [];
  for (const kind of ["podAffinity", "podAntiAffinity"] as const) {
    spec.affinity?.[kind]?.[REQUIRED]?.forEach((term, index) => {
      const field = within(specField, "affinity", kind, REQUIRED, index);
      terms.push({ kind, term, field, termField: field });
    });
    spec.affinity?.[kind]?.[PREFERRED]?.forEach(({ weight, podAffinityTerm }, index) => {
      const field = within(specField, "affinity", kind, PREFERRED, index);
      terms.push({ kind, term: podAffinityTerm, weight, field, termField: within(field, "podAffinityTerm") });
    });
  }
  spec.affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms.forEach((term, index) => {
    const field = within(specField, "affinity", "nodeAffinity", REQUIRED, "nodeSelectorTerms", index);
    terms.push({ kind: "nodeAffinity", term, field, termField: field });
  });
  spec.affinity?.nodeAffinity?.[PREFERRED]?.forEach(({ weight, preference }, index) => {
    const field = within(specField, "affinity", "nodeAffinity", PREFERRED, index);
    terms.push({ kind: "nodeAffinity", term: preference, weight, field, termField: within(field, "preference") });
  });
  if (spec.nodeSelector && Object.keys(spec.nodeSelector).length > 0) {
    terms.push({ kind: "nodeSelector", labels: spec.nodeSelector, field: within(specField, "nodeSelector") });
  }
  spec.topologySpreadConstraints?.forEach((term, index) => {
    terms.push({ kind: "spread", term, field: within(specField, "topologySpreadConstraints", index) });
  });
  spec.tolerations?.forEach((toleration, index) => {
    terms.push({ kind: "toleration", toleration, field: within(specField, "tolerations", index) });
  });
  return terms;
}

/** `hostname` for `kubernetes.io/hostname`. */
export function shortKey(key: string): string {
  return key.slice(key.lastIndexOf("/") + 1);
}
