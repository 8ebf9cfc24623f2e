// Why Karpenter finds no place for a pod, as facts. The files in `words` word them.
import type { FieldRef } from "../../../model/field.ts";
import type { Taint } from "../../../model/pod.ts";
import type { Amounts } from "../../../model/quantity.ts";
import type { Conflict, Requirements, ValueSet } from "../requirements.ts";
import type { TopologyType } from "./topology-group.ts";

/** Which of the three tests one instance type passed. */
export interface TypeTests {
  requirements: boolean;
  resources: boolean;
  offering: boolean;
}

export interface UnmetDemand {
  requirements: Requirements;
  /** The pod's requests with the least and the most DaemonSet overhead of any type. */
  least: Amounts;
  most: Amounts;
}

export type PodErrorCause =
  | { kind: "opted-out" }
  | { kind: "restricted-label"; key: string }
  | { kind: "match-fields" }
  | { kind: "capacity-type"; values: readonly string[] }
  | { kind: "volume"; claim: string }
  | { kind: "devices" }
  | { kind: "no-pools" }
  | { kind: "no-types" }
  | { kind: "node-limit" }
  | { kind: "limits" }
  | { kind: "taints"; taints: readonly Taint[] }
  | { kind: "incompatible"; of: "pod" | "volume" | "topology"; conflict: Conflict }
  | {
      kind: "topology";
      type: TopologyType;
      counts: ReadonlyMap<string, number>;
      podDomains: ValueSet;
      nodeDomains: ValueSet;
    }
  | { kind: "no-instance-type"; tests: readonly TypeTests[]; demand: UnmetDemand }
  | { kind: "min-values"; keys: readonly string[]; demand: UnmetDemand }
  | { kind: "uninitialized"; node: string };

export type PodError = PodErrorCause & {
  /** The pool that was tried. */
  pool?: string;
  /** What to edit. */
  field?: FieldRef;
};

/** A node or claim that does not take a pod. Most are never reported, so the facts are gathered on demand. */
export interface Mismatch {
  /** It would not take a like pod later in the round either. */
  forGood: boolean;
  error(): PodError;
}
