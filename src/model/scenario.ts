// Our own two kinds, under `affinity-playground/v1`.
import type { Expectation } from "./expectation.ts";
import type { KarpenterFlags } from "./karpenter.ts";
import type { Lesson } from "./lesson.ts";
import type { Labels, ObjectMeta, ResourceList, Taint } from "./pod.ts";
import type { UpgradeArguments } from "./upgrade.ts";
import type { AutoscalerVersion, SchedulerVersion } from "./versions.ts";
import type { Workload } from "./workloads.ts";

export const API_VERSION = "affinity-playground/v1";

export interface NodePool {
  apiVersion: string;
  kind: "NodePool";
  metadata: ObjectMeta;
  spec?: {
    /** Nodes made at the start. Without it: `min`, else 0 beside a selector, else 1. */
    count?: number;
    zones?: string[];
    /** What allocatable leaves out is 4 CPU, 16Gi and 110 pods. */
    node?: { labels?: Labels; taints?: Taint[]; allocatable?: ResourceList };
    /** Listed Nodes with these labels belong to the pool too. */
    selector?: Labels;
    min?: number;
    /** A pool with a maximum is autoscaled. */
    max?: number;
    /** The member that the autoscaler copies its template node from. The real one takes any. */
    sample?: string;
    /** Changes to single nodes of the pool, by node name. A null label is taken off. */
    overrides?: Record<string, PoolNodeOverride>;
  };
}

export function countOfPool({ spec: { selector, min, count } = {} }: NodePool): number {
  return count ?? min ?? (selector ? 0 : 1);
}

export interface PoolNodeOverride {
  labels?: Readonly<Record<string, string | null>>;
  /** Replaces the pool's taints. */
  taints?: Taint[];
  allocatable?: ResourceList;
  unschedulable?: boolean;
  removed?: boolean;
}

export const EXPANDERS = ["least-waste", "random", "most-pods", "least-nodes", "priority"] as const;
export type Expander = (typeof EXPANDERS)[number];

/** As Go writes one: `90s`, `15m`, `1h30m`. */
export type Duration = string;

/** Cluster Autoscaler's flags, in camelCase. */
export interface AutoscalerFlags {
  version?: AutoscalerVersion;
  /** One expander, or a chain of them separated by commas. */
  expander?: string;
  /** For the priority expander: patterns of pool names, by priority. */
  priorities?: Record<string, string[]>;
  balanceSimilarNodeGroups?: boolean;
  enforceNodeGroupMinSize?: boolean;
  maxNodesTotal?: number;
  /** `min:max`, in cores and in GiB. */
  coresTotal?: string;
  memoryTotal?: string;
  expendablePodsPriorityCutoff?: number;
  forceDs?: boolean;
  /** Keys of taints that a new node is expected to lose. */
  startupTaint?: string[];
  statusTaint?: string[];
  scaleDownEnabled?: boolean;
  scaleDownUtilizationThreshold?: number;
  scaleDownGpuUtilizationThreshold?: number;
  scaleDownUnneededTime?: Duration;
  scaleDownUnreadyTime?: Duration;
  scaleDownDelayAfterAdd?: Duration;
  scaleDownDelayAfterDelete?: Duration;
  scaleDownDelayAfterFailure?: Duration;
  unremovableNodeRecheckTimeout?: Duration;
  ignoreDaemonsetsUtilization?: boolean;
  ignoreMirrorPodsUtilization?: boolean;
  skipNodesWithSystemPods?: boolean;
  skipNodesWithLocalStorage?: boolean;
  skipNodesWithCustomControllerPods?: boolean;
  minReplicaCount?: number;
  /** Spelt as upstream spells it. */
  blockingSystemPodDistruptionTimeout?: Duration;
}

/** One node, or every node of a zone. */
export interface NodeOrZone {
  node?: string;
  zone?: string;
}

/** A workload or pod is `name` or `namespace/name`. `kind` tells apart workloads that share both. */
export interface StepArguments {
  scale: { workload: string; kind?: string; replicas: number };
  restart: { workload: string; kind?: string };
  /** A whole workload, as `kubectl apply` would be given it. */
  apply: Workload;
  /** A pod, or a node with its pods. */
  delete: { pod?: string; node?: string };
  cordon: { node: string };
  uncordon: { node: string };
  drain: { node: string };
  taint: { node: string } & Taint;
  untaint: { node: string; key: string };
  /** A null label is taken off. */
  label: { node: string; labels: Readonly<Record<string, string | null>> };
  fail: NodeOrZone;
  recover: NodeOrZone;
  wait: Duration;
  upgrade: UpgradeArguments;
  resize: { pool: string; count: number };
  /** One pass of the DeschedulerPolicy. */
  deschedule: Record<string, never>;
}

export type StepVerb = keyof StepArguments;
export type Step = { [Verb in StepVerb]: Pick<StepArguments, Verb> }[StepVerb];

/** How a kind that the playground does not know makes its pods. The paths are as `spec.size`. */
export interface DeclaredKind {
  apiVersion: string;
  kind: string;
  like?: Workload["kind"];
  replicas?: string;
  template?: string;
  placement?: string;
  rollingUpdate?: string;
  volumeClaimTemplates?: string;
  labels?: Labels;
  hasScale?: boolean;
}

export interface ScenarioSpec {
  title?: string;
  /** For objects that name none. */
  namespace?: string;
  seed?: number;
  /** Who wins a pod's tie, by `namespace/name`. */
  ties?: Record<string, string>;
  /** `interleaved` lets the seed shuffle the workloads' pods together. */
  arrival?: "in-order" | "interleaved";
  scheduler?: SchedulerVersion;
  autoscaler?: AutoscalerFlags;
  karpenter?: KarpenterFlags;
  kinds?: DeclaredKind[];
  steps?: Step[];
  expect?: Expectation[];
  lesson?: Lesson;
}

export interface Scenario {
  apiVersion: string;
  kind: "Scenario";
  metadata?: Partial<ObjectMeta>;
  spec?: ScenarioSpec;
}
