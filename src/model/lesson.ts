// A lesson is data in a Scenario. Its prose may hold placeholders, such as `{winner}`, that the run fills in.

import type { Expectation } from "./expectation.ts";
import type { Labels } from "./pod.ts";
import type { AutoscalerVersion, SchedulerVersion } from "./versions.ts";

export interface Versions {
  scheduler?: SchedulerVersion;
  autoscaler?: AutoscalerVersion;
}

export interface PlacedGoal {
  workload: string;
  atLeast: number;
  /** Only pods on nodes with these labels count. */
  nodeSelector?: Labels;
}

/** Part of an object, laid over the one of its kind and name as a JSON merge patch, or else added. */
export interface SolutionPatch {
  kind: string;
  metadata?: { name?: string; namespace?: string };
}

export interface Goal {
  task: string;
  hint?: string;
  /** Shown once the goal is met. */
  after?: string;
  placed?: PlacedGoal[];
  expect?: Expectation[];
  /** Workloads whose pods must all have been replaced by a rollout. */
  rolledOut?: string[];
  /** Verbs of which the scenario must have a step, and none that sticks. */
  finishes?: string[];
  /** Nodes in the cluster at the end. */
  maxClusterNodes?: number;
  /** The versions on which it must be met. */
  using?: Versions;
  solution?: SolutionPatch[];
}

export interface Lesson {
  intro: string;
  /** The answer is the pod's first decision or, without a pod, the nodes that are gone at the end. */
  predict?: { question: string; pod?: string };
  reveal?: string;
  /** Other versions, to be shown beside the scenario's own. */
  versus?: Versions;
  goals?: Goal[];
}
