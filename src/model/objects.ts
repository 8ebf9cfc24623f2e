// The Kubernetes kinds that affect scheduling, with only the fields we read.
import type { KubeSchedulerConfiguration } from "./configuration.ts";
import type {
  Condition,
  LabelSelector,
  Labels,
  NodeSelector,
  ObjectMeta,
  PodSpec,
  PodStatus,
  PodTemplateSpec,
  PreemptionPolicy,
  ResourceList,
  Taint,
  Toleration,
} from "./pod.ts";
import type { NodePool, Scenario, ScenarioSpec } from "./scenario.ts";

export interface Resource<Kind extends string> {
  apiVersion: string;
  kind: Kind;
  metadata: ObjectMeta;
}

export interface Node extends Resource<"Node"> {
  spec?: { unschedulable?: boolean; taints?: Taint[] };
  status?: {
    allocatable?: ResourceList;
    capacity?: ResourceList;
    images?: { names?: string[]; sizeBytes?: number }[];
    conditions?: Condition[];
  };
}

export interface Pod extends Resource<"Pod"> {
  spec: PodSpec;
  status?: PodStatus;
}

/** A count, or a percentage such as `"25%"`. */
export type IntOrPercent = number | string;

interface Replicated {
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
}

export interface ReplicaSet extends Resource<"ReplicaSet"> {
  spec: Replicated;
}

export interface ReplicationController extends Resource<"ReplicationController"> {
  spec: { replicas?: number; selector?: Labels; template: PodTemplateSpec };
}

export interface StatefulSet extends Resource<"StatefulSet"> {
  spec: Replicated & {
    podManagementPolicy?: "OrderedReady" | "Parallel";
    updateStrategy?: { type?: "RollingUpdate" | "OnDelete"; rollingUpdate?: { partition?: number } };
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

export interface Job extends Resource<"Job"> {
  spec: { parallelism?: number; completions?: number; suspend?: boolean; template: PodTemplateSpec };
  status?: { succeeded?: number; conditions?: Condition[] };
}

export type Workload = Deployment | ReplicaSet | ReplicationController | StatefulSet | DaemonSet | Job;

export interface Service extends Resource<"Service"> {
  spec?: { selector?: Labels };
}

export type Namespace = Resource<"Namespace">;

export interface PriorityClass extends Resource<"PriorityClass"> {
  value?: number;
  globalDefault?: boolean;
  preemptionPolicy?: PreemptionPolicy;
}

export interface PodDisruptionBudget extends Resource<"PodDisruptionBudget"> {
  spec?: {
    selector?: LabelSelector;
    minAvailable?: IntOrPercent;
    maxUnavailable?: IntOrPercent;
    unhealthyPodEvictionPolicy?: "IfHealthyBudget" | "AlwaysAllow";
  };
  status?: { disruptionsAllowed?: number };
}

export interface PersistentVolume extends Resource<"PersistentVolume"> {
  spec?: {
    nodeAffinity?: { required?: NodeSelector };
    storageClassName?: string;
    claimRef?: { namespace?: string; name?: string };
  };
}

export interface ClaimSpec {
  volumeName?: string;
  storageClassName?: string;
  accessModes?: string[];
}

export interface PersistentVolumeClaim extends Resource<"PersistentVolumeClaim"> {
  spec?: ClaimSpec;
  status?: { phase?: string };
}

export interface StorageClass extends Resource<"StorageClass"> {
  provisioner?: string;
  volumeBindingMode?: "Immediate" | "WaitForFirstConsumer";
  allowedTopologies?: { matchLabelExpressions?: { key: string; values: string[] }[] }[];
}

export interface LimitRange extends Resource<"LimitRange"> {
  spec?: {
    limits?: {
      type: string;
      default?: ResourceList;
      defaultRequest?: ResourceList;
      min?: ResourceList;
      max?: ResourceList;
    }[];
  };
}

export interface RuntimeClass extends Resource<"RuntimeClass"> {
  overhead?: { podFixed?: ResourceList };
  scheduling?: { nodeSelector?: Labels; tolerations?: Toleration[] };
}

/** A validated object. Null fields have been dropped, as the API server drops them. */
export type KubeObject =
  | Node
  | Pod
  | Workload
  | Service
  | Namespace
  | PriorityClass
  | PodDisruptionBudget
  | PersistentVolume
  | PersistentVolumeClaim
  | StorageClass
  | LimitRange
  | RuntimeClass
  | KubeSchedulerConfiguration
  | NodePool
  | Scenario;

export type Kind = KubeObject["kind"];
export type ObjectOf<K extends Kind> = Extract<KubeObject, { kind: K }>;

const WORKLOAD_KINDS: ReadonlySet<string> = new Set<Workload["kind"]>([
  "Deployment",
  "ReplicaSet",
  "ReplicationController",
  "StatefulSet",
  "DaemonSet",
  "Job",
]);

export function isWorkloadKind(kind: string): kind is Workload["kind"] {
  return WORKLOAD_KINDS.has(kind);
}

export function isWorkload(object: KubeObject): object is Workload {
  return isWorkloadKind(object.kind);
}

export function ofKind<K extends Kind>(objects: readonly KubeObject[], kind: K): ObjectOf<K>[] {
  return objects.filter((object): object is ObjectOf<K> => object.kind === kind);
}

export function specOf(objects: readonly KubeObject[]): ScenarioSpec {
  return ofKind(objects, "Scenario")[0]?.spec ?? {};
}

export function namespaceOf({ metadata }: { metadata: ObjectMeta }): string {
  return metadata.namespace || "default";
}

/** `namespace/name`, as pods are named in a run. */
export function keyOf(object: { metadata: ObjectMeta }): string {
  return `${namespaceOf(object)}/${object.metadata.name}`;
}
