// The kinds that make pods, with only the fields we read.

import type { Condition, LabelSelector, Labels, PodTemplateSpec } from "./pod.ts";
import type { IntOrPercent, Resource } from "./resource.ts";
import type { ClaimSpec } from "./storage.ts";

export interface Replicated {
  replicas?: number;
  selector: LabelSelector;
  template: PodTemplateSpec;
}

export interface Deployment extends Resource<"Deployment"> {
  spec: Replicated & {
    paused?: boolean;
    strategy?: {
      type?: "RollingUpdate" | "Recreate";
      rollingUpdate?: { maxSurge?: IntOrPercent; maxUnavailable?: IntOrPercent };
    };
  };
  status?: { conditions?: Condition[] };
}

export interface ReplicaSet extends Resource<"ReplicaSet"> {
  spec: Replicated;
  status?: { conditions?: Condition[] };
}

export interface ReplicationController extends Resource<"ReplicationController"> {
  spec: { replicas?: number; selector?: Labels; template: PodTemplateSpec };
}

export interface StatefulSet extends Resource<"StatefulSet"> {
  spec: Replicated & {
    podManagementPolicy?: "OrderedReady" | "Parallel";
    updateStrategy?: {
      type?: "RollingUpdate" | "OnDelete" | "Recreate";
      rollingUpdate?: { partition?: number; maxUnavailable?: IntOrPercent };
    };
    persistentVolumeClaimRetentionPolicy?: { whenScaled?: "Retain" | "Delete" };
    ordinals?: { start?: number };
    volumeClaimTemplates?: { metadata: { name: string }; spec?: ClaimSpec }[];
  };
}

export interface DaemonSet extends Resource<"DaemonSet"> {
  spec: {
    selector: LabelSelector;
    template: PodTemplateSpec;
    updateStrategy?: {
      type?: "RollingUpdate" | "OnDelete";
      rollingUpdate?: { maxSurge?: IntOrPercent; maxUnavailable?: IntOrPercent };
    };
  };
}

export const FAILURE_ACTIONS = ["Count", "Ignore", "FailJob", "FailIndex"] as const;
export type FailureAction = (typeof FAILURE_ACTIONS)[number];

export interface Job extends Resource<"Job"> {
  spec: {
    /** Behind a closed gate, so only its presence is read. */
    scheduling?: object;
    parallelism?: number;
    completions?: number;
    completionMode?: "NonIndexed" | "Indexed";
    suspend?: boolean;
    backoffLimit?: number;
    backoffLimitPerIndex?: number;
    maxFailedIndexes?: number;
    podReplacementPolicy?: "TerminatingOrFailed" | "Failed";
    podFailurePolicy?: { rules: { action: FailureAction; onPodConditions?: { type: string; status?: string }[] }[] };
    template: PodTemplateSpec;
  };
  status?: { succeeded?: number; failed?: number; completedIndexes?: string; conditions?: Condition[] };
}

export interface ScaleTarget {
  kind?: string;
  name: string;
}

export interface HorizontalPodAutoscaler extends Resource<"HorizontalPodAutoscaler"> {
  spec: { scaleTargetRef: ScaleTarget; minReplicas?: number; maxReplicas: number };
}

export interface ScaledObject extends Resource<"ScaledObject"> {
  spec: { scaleTargetRef: ScaleTarget; minReplicaCount?: number; maxReplicaCount?: number; idleReplicaCount?: number };
}

export interface WorkloadsByKind {
  Deployment: Deployment;
  StatefulSet: StatefulSet;
  DaemonSet: DaemonSet;
  ReplicaSet: ReplicaSet;
  ReplicationController: ReplicationController;
  Job: Job;
}

export type Workload = WorkloadsByKind[keyof WorkloadsByKind];
