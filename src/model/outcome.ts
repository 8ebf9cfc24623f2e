// What a run ends with. These shapes are public: add to them, rename nothing.

import type { HourlyCost } from "./cost.ts";
import type { DeschedulerPass } from "./descheduler.ts";
import type { DisruptionReason } from "./karpenter.ts";
import type { UpgradeOutcome } from "./upgrade.ts";

export interface Decision {
  /** `namespace/name`. */
  pod: string;
  node: string | null;
  /** When no node fits: the FailedScheduling text, to the letter. */
  message?: string;
  /** `node` is null here; a later decision binds the pod. */
  preemption?: { node: string; victims: string[] };
}

export interface PodOutcome {
  pod: string;
  /** A bare name. */
  workload: string | null;
  node: string | null;
  /** Why it has a node and does not start, as a clause that follows its name. */
  waitsForVolume?: string;
  /** Its node is down, and nothing has taken its place. A DaemonSet's pod is not missed there, and is not marked. */
  nodeDown?: true;
}

export interface NodeOutcome {
  name: string;
  pool: string | null;
}

export interface AutoscalerLoop {
  /** Nodes added, by pool. */
  scaleUp: Record<string, number>;
  /** The NotTriggerScaleUp text, by pod. */
  noScaleUp: Record<string, string>;
  unneeded: string[];
  /** By node; the pod rule's name where a pod blocks. */
  kept: Record<string, { reason: string; pod?: string }>;
  /** The names of the nodes that it added, and of those that it removed. */
  added: string[];
  removed: string[];
  /** Simulated seconds. */
  time: number;
}

/** The autoscaler's last word on some Pending pods or some nodes, or on the cluster if it names neither. */
export interface AutoscalerVerdict {
  pods: string[];
  nodes: string[];
  /** In plain words. */
  text: string;
  /** What would change it. */
  remedy?: string;
  /** The upstream name of the reason, or the NotTriggerScaleUp text. */
  reason?: string;
}

/** A node that Karpenter launches. */
export interface KarpenterClaim {
  pool: string;
  /** Those that it is launched for. The scheduler may place them otherwise. */
  pods: string[];
  /** The instance types that it may become, cheapest first. */
  options: string[];
  /** The cheapest offer, and its price an hour. */
  type: string;
  capacityType: string;
  zone: string;
  price: number;
  node: string;
}

export interface KarpenterRound {
  claims: KarpenterClaim[];
  /** By pod, in Karpenter's words. */
  failed: Record<string, string>;
  /** The claims are then the replacements. */
  disrupted?: { reason: DisruptionReason; nodes: string[] };
  /** The nodes that reached their `expireAfter`. */
  expired?: string[];
  /** By node: why it is not consolidated, in Karpenter's words. Filled only as time passes. */
  kept: Record<string, string>;
  /** Simulated seconds. */
  time: number;
}

/** A listed Pending pod's own FailedScheduling text, beside ours. */
export interface Observation {
  pod: string;
  theirs: string;
  /** Null when we place the pod. */
  ours: string | null;
  /** The same count of nodes for each reason, whatever the wording of the version. */
  agrees: boolean;
}

export interface Outcome {
  /** Every scheduling attempt, in order. */
  decisions: Decision[];
  /** At the end, less finished pods. */
  pods: PodOutcome[];
  nodes: NodeOutcome[];
  /** Its first loop, then each loop whose verdict differs from the one before. */
  autoscaler: AutoscalerLoop[];
  /** At the end. Absent when no pool is autoscaled. */
  autoscalerVerdicts?: AutoscalerVerdict[];
  /** Its first round, even if idle, then each round that acts or whose verdict differs. */
  karpenter: KarpenterRound[];
  /** At the end. Absent without Karpenter. */
  karpenterVerdicts?: AutoscalerVerdict[];
  /** Of the nodes at the end. Absent when none has a price. `illustrative` when the text lists no instance types. */
  cost?: HourlyCost & { illustrative: boolean };
  observations: Observation[];
  /** One entry for each `deschedule` step, even an idle one. */
  descheduler: DeschedulerPass[];
  /** One entry for each `upgrade` step. */
  upgrades: UpgradeOutcome[];
}
