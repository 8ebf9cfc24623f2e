import type { PluginArgs } from "../model/configuration.ts";
import type { Evidence, ScoreTerm, ScoreTopic } from "../model/explanation.ts";
import type { FieldRef } from "../model/field.ts";
import type { PodInfo } from "./pod.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

/** One reason for which a plugin may reject a node. It holds until the snapshot changes. */
export interface Filter {
  /** In the scheduler's words. */
  reason: string;
  rejects(slot: number): boolean;
  /** Whether removing pods from the node could help. */
  resolvable(slot: number): boolean;
  evidence(slot: number): Evidence[];
}

export interface Scorer {
  /** Plain words for the row of a breakdown. */
  label: string;
  score(slot: number): number;
  /** Rescales in place; `scores[i]` is for the ith feasible node. */
  normalize?(scores: Float64Array): void;
  terms(slot: number): ScoreTerm[];
  /** True when every node is known to score the same, so that only an explanation need ask. */
  uniform?: boolean;
}

export type PreFilterResult =
  /** No node can do. */
  | { refusal: string; evidence: Evidence[] }
  /** Only these nodes need be looked at. */
  | { nodeNames: ReadonlySet<string> };

/** Scheduling and explaining call the same functions; only explaining asks for `evidence` and `terms`. */
export interface Plugin {
  preFilter?(pod: PodInfo, snapshot: Snapshot): PreFilterResult | undefined;
  filters?(pod: PodInfo, snapshot: Snapshot): Filter[];
  /** Upstream reports all of this plugin's reasons for a node, not only the first. */
  reportsEveryReason?: boolean;
  score?: {
    topic: ScoreTopic;
    /** Undefined when the plugin skips this pod. */
    prepare(pod: PodInfo, snapshot: Snapshot, feasible: Int32Array): Scorer | undefined;
  };
}

/** `source` is where the arguments are written. */
export type PluginFactory = (args: PluginArgs, source: FieldRef) => Plugin;

export const always = (): boolean => true;
export const never = (): boolean => false;

const MOST_PODS_NAMED = 12;

export function namesOf(pods: readonly PodInfo[]): string[] {
  return pods
    .map(({ key }) => key)
    .sort()
    .slice(0, MOST_PODS_NAMED);
}
