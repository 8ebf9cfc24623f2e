// Why a node stays, as facts. The files in `words` word them.
import type { FieldRef } from "../../../model/field.ts";
import type { DisruptionReason } from "../../../model/karpenter.ts";
import type { Budget } from "../../state/budgets.ts";
import type { ClusterPod } from "../../state/pods-and-nodes.ts";
import type { PodError } from "../provisioning/pod-error.ts";

/** `until` is in simulated seconds. */
export type PodHold =
  | { kind: "pod-annotation"; pod: ClusterPod; until: number }
  | { kind: "pod-budget"; pod: ClusterPod; budgets: readonly Budget[] };

export interface DisruptionRefused {
  pod: ClusterPod;
  errors: readonly PodError[];
}

type Cause =
  | PodHold
  | { kind: "uninitialized" }
  | { kind: "deleting"; hold: PodHold | undefined; until: number }
  | { kind: "nominated"; until: number }
  | { kind: "node-annotation" }
  | { kind: "no-pool" }
  | { kind: "static-pool" }
  | { kind: "unknown-type"; type: string }
  | { kind: "no-label"; key: string }
  | { kind: "never" }
  | { kind: "not-empty" }
  | { kind: "too-soon"; until: number }
  /** `allowed` is before the `taken` nodes that are not Ready or are being deleted. */
  | { kind: "pool-budget"; reason: DisruptionReason; allowed: number; taken: number; field: FieldRef; until: number }
  /** `refused` are the first few of `count`. */
  | { kind: "unschedulable"; refused: readonly DisruptionRefused[]; count: number }
  | { kind: "several-claims"; count: number }
  | { kind: "spot-to-spot" }
  | { kind: "few-spot-types"; count: number }
  | { kind: "min-values"; keys: readonly string[] }
  | { kind: "none-cheaper"; type: string; price: number }
  | { kind: "not-worth-it"; score: number };

export type Stay = Cause & {
  /** What an earlier method of the same pass said. */
  earlier?: Stay;
  /** It would go if preferences were ignored, and this is the first of them. Only an outlook finds that out. */
  preference?: { pod: string; field: FieldRef };
};

/** When the reason lapses by itself; Infinity if it does not. */
export function lapsesAt(stay: Stay): number {
  const own = Math.min("until" in stay ? stay.until : Infinity, stay.earlier ? lapsesAt(stay.earlier) : Infinity);
  return stay.kind === "deleting" && stay.hold ? Math.min(own, lapsesAt(stay.hold)) : own;
}
