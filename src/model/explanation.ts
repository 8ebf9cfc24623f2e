// Why one decision went as it did. Plain data, recomputed on demand.

import type { FieldRef } from "./field.ts";
import type { Rejection } from "./rejection.ts";

/** What a score plugin is about, whatever a version calls it. The page gives each one colour. */
export const SCORE_TOPICS = [
  "podAffinity",
  "nodeAffinity",
  "spread",
  "resources",
  "balance",
  "taints",
  "images",
  "storage",
  "custom",
] as const;
export type ScoreTopic = (typeof SCORE_TOPICS)[number];

export interface ScorePlugin {
  /** The upstream name, and the key in `scores`. */
  name: string;
  topic: ScoreTopic;
  /** Plain words for a row: "Spreading (built in)". */
  label: string;
  weight: number;
  /** False when the plugin's raw score is already on the common scale. */
  rescaled: boolean;
}

export interface Score {
  raw: number;
  normalized: number;
  weight: number;
  weighted: number;
}

export interface NodeExplanation {
  name: string;
  /** Every filter that fails, in the profile's order. Kubernetes reports only the first plugin's. */
  rejections: Rejection[];
  /** False when the search had found enough nodes before it reached this one. */
  sampled: boolean;
  /** By upstream plugin name; empty for a node that was not scored. */
  scores: Record<string, Score>;
  total: number | null;
}

export interface Victim {
  pod: string;
  priority: number;
  /** The disruption budget that its removal breaks. */
  budget?: string;
}

export interface PreemptionExplanation {
  node: string;
  /** The preemptor's. */
  priority: number;
  victims: Victim[];
  /** Lower-priority pods on the node that may stay, because the preemptor fits beside them. */
  spared: string[];
  /** Why this node, as a clause: "its victims have the lowest priority". */
  reason: string;
  /** The other nodes on which preemption would have worked. */
  alternatives: { node: string; victims: Victim[] }[];
}

export interface Explanation {
  decision: number;
  pod: string;
  node: string | null;
  /** The scheduler scores nothing when one node fits, or when the node that preemption cleared does. */
  basis: "scored" | "only-fit" | "nominated" | "no-fit";
  /** The FailedScheduling text. */
  message?: string;
  /** The other nodes with the winner's total. */
  tiedWith: string[];
  tieBreak: "seed" | "pinned" | "rotation";
  /** The top of the common scale: 100, or 10 before 1.17. */
  maxScore: number;
  /** Those that scored, in the profile's order. */
  plugins: ScorePlugin[];
  nodes: NodeExplanation[];
  preemption?: PreemptionExplanation;
}

/** What a node lacks of a resource, in millicores, bytes or whole units. */
export interface Shortfall {
  resource: string;
  request: number;
  missing: number;
}

/** Where a number or a rejection comes from. */
export interface Evidence {
  /** Plain words, with the numbers. */
  text: string;
  /** The first few pods concerned, as `namespace/name`. */
  pods?: string[];
  shortfall?: Shortfall;
  field?: FieldRef;
  /** Filled in by the library when the field is in the text. */
  line?: number;
}

export interface ScoreTerm extends Evidence {
  /** The arithmetic, as in "5 pods × 100". */
  amount: string;
}

/** One node's part in a decision, traced to terms and pods. */
export interface NodeBreakdown {
  name: string;
  rejections: (Rejection & { evidence: Evidence[] })[];
  /** By upstream plugin name. */
  terms: Record<string, ScoreTerm[]>;
}

/** More than any run has. */
const POD_INDICES = 2 ** 24;

/**
 * A pod that is listed on its node had no decision. This number stands for the one that it would get if it were
 * scheduled again after `position` events.
 */
export function decisionAnew(pod: number, position = 0): number {
  return -1 - pod - position * POD_INDICES;
}

export function listedPodOf(decision: number): { pod: number; position: number } {
  return { pod: (-1 - decision) % POD_INDICES, position: Math.floor((-1 - decision) / POD_INDICES) };
}
