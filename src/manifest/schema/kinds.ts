import type { Kind } from "../../model/kinds.ts";
import { eachOperator } from "../operators/operators.ts";
import { resourceQuota } from "./admission.ts";
import { nodePool } from "./autoscaler.ts";
import { limitRange, namespace, node, podDisruptionBudget, priorityClass, runtimeClass, service } from "./cluster.ts";
import { configuration } from "./configuration.ts";
import { deschedulerPolicy } from "./descheduler.ts";
import { incompleteDump } from "./incomplete-dump.ts";
import { instanceTypes, karpenterNodePool, nodeClaim } from "./karpenter.ts";
import { pod } from "./pod.ts";
import { horizontalPodAutoscaler, scaledObject } from "./replica-range.ts";
import { scenario } from "./scenario.ts";
import type { Schema } from "./schema.ts";
import {
  csiDriver,
  csiNode,
  csiStorageCapacity,
  persistentVolume,
  persistentVolumeClaim,
  storageClass,
} from "./storage.ts";
import { WORKLOADS } from "./workloads.ts";

/** The fields of each kind that are validated, completed in the editor, and kept on import. */
export const SCHEMAS: Readonly<Record<Kind, Schema>> = {
  ...WORKLOADS,
  ...eachOperator(({ schema }) => schema),

  HorizontalPodAutoscaler: horizontalPodAutoscaler,
  "ScaledObject.keda.sh": scaledObject,

  Pod: pod,
  Node: node,
  Service: service,
  Namespace: namespace,
  PodDisruptionBudget: podDisruptionBudget,

  PriorityClass: priorityClass,
  LimitRange: limitRange,
  ResourceQuota: resourceQuota,
  RuntimeClass: runtimeClass,

  PersistentVolume: persistentVolume,
  PersistentVolumeClaim: persistentVolumeClaim,
  StorageClass: storageClass,
  CSINode: csiNode,
  CSIDriver: csiDriver,
  CSIStorageCapacity: csiStorageCapacity,

  DeschedulerPolicy: deschedulerPolicy,

  "NodePool.karpenter.sh": karpenterNodePool,
  "NodeClaim.karpenter.sh": nodeClaim,

  NodePool: nodePool,
  InstanceTypes: instanceTypes,
  IncompleteDump: incompleteDump,
  Scenario: scenario,
  KubeSchedulerConfiguration: configuration,
};

export function schemaOf(kind: Kind): Schema {
  return SCHEMAS[kind];
}
