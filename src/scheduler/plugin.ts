import type { PluginArgs } from "../model/configuration.ts";
import type { Evidence, ScoreTerm, ScoreTopic } from "../model/explanation.ts";
import type { FieldRef } from "../model/field.ts";
import type { RejectionCause } from "../model/rejection.ts";
import type { PodInfo } from "./node.ts";
import type { PodTemplate } from "./pod.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";
import type { DomainCounts } from "./snapshot/tally.ts";
import type { Topology } from "./snapshot/topology.ts";

// A filter or scorer is prepared once for a run of replicas, so it reads the snapshot's live columns and tallies
// and keeps no copy of them.

export interface Reader {
  /**
   * All that it reads of a node: the count in its domain, its domain, or its entry in a `Snapshot.column`. Nodes that
   * agree in these are asked about once. Without it, each node is.
   */
  reads?: readonly (DomainCounts | Topology | Float64Array)[];
}

/** One reason for which a plugin may reject a node. */
export interface Filter extends Reader {
  /** A function where the facts differ from node to node. */
  cause: RejectionCause | ((slot: number) => RejectionCause);
  /** Called as each cycle begins, to work out what concerns all nodes. False if it will reject none. */
  begin?(): boolean;
  rejects(slot: number): boolean;
  /** Whether removing pods from the node could help. */
  resolvable(slot: number): boolean;
  evidence(slot: number): Evidence[];
}

export interface Scorer extends Reader {
  /** Plain words for the row of a breakdown. */
  label: string;
  /** Called before each cycle's scoring, to work out what concerns all nodes. False if it has nothing to say. */
  begin?(feasible: Int32Array): boolean;
  /** The raw score. */
  score(slot: number): number;
  /** Rescales in place. Of feasible nodes that agree in `reads`, it may be given just one. */
  normalize?(scores: Float64Array, slots: readonly number[]): void;
  terms(slot: number): ScoreTerm[];
  /** True when every node is known to score the same, so that only an explanation need ask. */
  uniform?: boolean;
}

export type PreFilterResult =
  /** No node can do. */
  | { refusal: RejectionCause; evidence: Evidence[] }
  /** Only these nodes need be looked at. */
  | { nodeNames: ReadonlySet<string> };

/** Scheduling and explaining call the same functions; only explaining asks for `evidence` and `terms`. */
export interface Plugin {
  /**
   * For a plugin whose verdict on a node depends on the pods of that node alone: what it reads of the template, as a
   * key. Pods with one key share its verdicts until the node's pods change.
   */
  localKey?(template: PodTemplate, snapshot: Snapshot): string;
  preFilter?(pod: PodInfo, snapshot: Snapshot): PreFilterResult | undefined;
  filters?(pod: PodInfo, snapshot: Snapshot): Filter[];
  /** Upstream reports all of this plugin's reasons for a node, not only the first. */
  reportsEveryReason?: boolean;
  score?: {
    topic: ScoreTopic;
    /** Undefined when the plugin skips this pod. */
    prepare(pod: PodInfo, snapshot: Snapshot): Scorer | undefined;
  };
}

/** `source` is where the arguments are written. */
export type PluginFactory = (args: PluginArgs, source: FieldRef) => Plugin;

export const always = (): boolean => true;
export const never = (): boolean => false;

export function passesAll(filters: readonly Filter[], slot: number): boolean {
  for (let i = 0; i < filters.length; i++) if (filters[i]!.rejects(slot)) return false;
  return true;
}

/** For scores that `Snapshot.column` has worked out. */
export function fromColumn(column: Float64Array | null): Pick<Scorer, "reads" | "score" | "uniform"> {
  return { uniform: !column, reads: column ? [column] : [], score: (slot) => column?.[slot] ?? 0 };
}

const MOST_PODS_NAMED = 12;

export function namesOf(pods: readonly PodInfo[]): string[] {
  return pods
    .map(({ key }) => key)
    .sort()
    .slice(0, MOST_PODS_NAMED);
}
