// What a run ends with. These shapes are public: add to them, rename nothing.
import type { DeschedulerPass } from "./descheduler.ts";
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
  observations: Observation[];
  /** One entry for each `deschedule` step, even an idle one. */
  descheduler: DeschedulerPass[];
  /** One entry for each `upgrade` step. */
  upgrades: UpgradeOutcome[];
}
