// The Kubernetes kinds that affect scheduling, with only the fields we read.

import type { KubeSchedulerConfiguration } from "./configuration.ts";
import type { DeschedulerPolicy } from "./descheduler.ts";
import type { IncompleteDump } from "./incomplete-dump.ts";
import type { InstanceTypes, KarpenterNodePool, NodeClaim } from "./karpenter.ts";
import type { ResourceKind } from "./kinds.ts";
import { isKind, KINDS, type Kind, keyOfKind } from "./kinds.ts";
import type {
  Condition,
  LabelSelector,
  Labels,
  ObjectMeta,
  PodSpec,
  PodStatus,
  PreemptionPolicy,
  ResourceList,
  Taint,
  Toleration,
} from "./pod.ts";
import type { ResourceQuota } from "./quota.ts";
import type { IntOrPercent, Resource } from "./resource.ts";
import type { NodePool, Scenario, ScenarioSpec } from "./scenario.ts";
import type {
  CSIDriver,
  CSINode,
  CSIStorageCapacity,
  PersistentVolume,
  PersistentVolumeClaim,
  StorageClass,
} from "./storage.ts";
import type { HorizontalPodAutoscaler, ScaledObject, Workload, WorkloadsByKind } from "./workloads.ts";

export interface Node extends Resource<"Node"> {
  spec?: { unschedulable?: boolean; taints?: Taint[]; podPreemptionPolicy?: object };
  status?: {
    allocatable?: ResourceList;
    capacity?: ResourceList;
    images?: { names?: string[]; sizeBytes?: number }[];
    declaredFeatures?: string[];
    nodeInfo?: { kubeletVersion?: string };
    conditions?: Condition[];
  };
}

export interface Pod extends Resource<"Pod"> {
  spec: PodSpec;
  status?: PodStatus;
}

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
  status?: { disruptionsAllowed?: number; conditions?: Condition[] };
}

export interface LimitRange extends Resource<"LimitRange"> {
  spec?: {
    limits?: {
      type: string;
      default?: ResourceList;
      defaultRequest?: ResourceList;
      min?: ResourceList;
      max?: ResourceList;
      maxLimitRequestRatio?: ResourceList;
    }[];
  };
}

export interface RuntimeClass extends Resource<"RuntimeClass"> {
  overhead?: { podFixed?: ResourceList };
  scheduling?: { nodeSelector?: Labels; tolerations?: Toleration[] };
}

/** Only `manifest/operators` reads their fields. */
type ResourcesByKind = { [K in ResourceKind]: Resource<K extends `${infer Name}.${string}` ? Name : K> };

interface ObjectsByKind extends WorkloadsByKind, ResourcesByKind {
  HorizontalPodAutoscaler: HorizontalPodAutoscaler;
  "ScaledObject.keda.sh": ScaledObject;

  Pod: Pod;
  Node: Node;
  Service: Service;
  Namespace: Namespace;
  PodDisruptionBudget: PodDisruptionBudget;

  PriorityClass: PriorityClass;
  LimitRange: LimitRange;
  ResourceQuota: ResourceQuota;
  RuntimeClass: RuntimeClass;

  PersistentVolume: PersistentVolume;
  PersistentVolumeClaim: PersistentVolumeClaim;
  StorageClass: StorageClass;
  CSINode: CSINode;
  CSIDriver: CSIDriver;
  CSIStorageCapacity: CSIStorageCapacity;

  DeschedulerPolicy: DeschedulerPolicy;

  "NodePool.karpenter.sh": KarpenterNodePool;
  "NodeClaim.karpenter.sh": NodeClaim;

  NodePool: NodePool;
  InstanceTypes: InstanceTypes;
  IncompleteDump: IncompleteDump;
  Scenario: Scenario;
  KubeSchedulerConfiguration: KubeSchedulerConfiguration;
}

export type { Kind };
export type ObjectOf<K extends Kind> = ObjectsByKind[K];

/** A validated object. Null fields have been dropped, as the API server drops them. */
export type KubeObject = ObjectOf<Kind>;

export function kindOf(object: KubeObject): Kind {
  return keyOfKind(object) as Kind;
}

/** Unlike `object.kind`, this tells apart the kinds that two API groups give the same name. */
export function hasKind<K extends Kind>(object: KubeObject, kind: K): object is ObjectOf<K> {
  return keyOfKind(object) === kind;
}

/** Whether one of Kubernetes' own controllers runs its pods. Any other kind that makes pods is turned into these. */
export function isWorkloadKind(kind: string): kind is Workload["kind"] {
  return isKind(kind) && KINDS[kind].pods?.like === kind;
}

export function isWorkload(object: KubeObject): object is Workload {
  return isWorkloadKind(object.kind);
}

/** A workload, or a resource that an operator makes workloads for. */
export function makesPods(object: KubeObject): object is Workload | ObjectOf<ResourceKind> {
  return KINDS[kindOf(object)].pods !== undefined;
}

export function ofKind<K extends Kind>(objects: readonly KubeObject[], kind: K): ObjectOf<K>[] {
  return objects.filter((object): object is ObjectOf<K> => hasKind(object, kind));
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
