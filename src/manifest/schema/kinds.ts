import type { Kind } from "../../model/objects.ts";
import { API_VERSION } from "../../model/scenario.ts";
import { nodePool } from "./autoscaler.ts";
import { limitRange, namespace, node, podDisruptionBudget, priorityClass, runtimeClass, service } from "./cluster.ts";
import { configuration } from "./configuration.ts";
import { pod } from "./pod.ts";
import { scenario } from "./scenario.ts";
import type { Schema } from "./schema.ts";
import { persistentVolume, persistentVolumeClaim, storageClass } from "./storage.ts";
import { WORKLOADS } from "./workloads.ts";

export interface KindEntry {
  apiVersion: string;
  schema: Schema;
  /** Versions that Kubernetes no longer serves. */
  removed: readonly string[];
}

function entry(apiVersion: string, schema: Schema, ...removed: string[]): KindEntry {
  return { apiVersion, schema, removed };
}

const [EXTENSIONS, BETA_1, BETA_2] = ["extensions/v1beta1", "apps/v1beta1", "apps/v1beta2"];
const CONFIG = "kubescheduler.config.k8s.io/v1";

export const KINDS: Readonly<Record<Kind, KindEntry>> = {
  Deployment: entry("apps/v1", WORKLOADS.Deployment, EXTENSIONS, BETA_1, BETA_2),
  StatefulSet: entry("apps/v1", WORKLOADS.StatefulSet, BETA_1, BETA_2),
  DaemonSet: entry("apps/v1", WORKLOADS.DaemonSet, EXTENSIONS, BETA_2),
  ReplicaSet: entry("apps/v1", WORKLOADS.ReplicaSet, EXTENSIONS, BETA_2),
  ReplicationController: entry("v1", WORKLOADS.ReplicationController),
  Job: entry("batch/v1", WORKLOADS.Job, EXTENSIONS, "batch/v2alpha1"),
  Pod: entry("v1", pod),
  Node: entry("v1", node),
  NodePool: entry(API_VERSION, nodePool),
  Scenario: entry(API_VERSION, scenario),
  KubeSchedulerConfiguration: entry(CONFIG, configuration, `${CONFIG}beta1`, `${CONFIG}beta2`, `${CONFIG}beta3`),
  Service: entry("v1", service),
  Namespace: entry("v1", namespace),
  PriorityClass: entry(
    "scheduling.k8s.io/v1",
    priorityClass,
    "scheduling.k8s.io/v1alpha1",
    "scheduling.k8s.io/v1beta1",
  ),
  PodDisruptionBudget: entry("policy/v1", podDisruptionBudget, "policy/v1beta1"),
  PersistentVolume: entry("v1", persistentVolume),
  PersistentVolumeClaim: entry("v1", persistentVolumeClaim),
  StorageClass: entry("storage.k8s.io/v1", storageClass, "storage.k8s.io/v1beta1"),
  LimitRange: entry("v1", limitRange),
  RuntimeClass: entry("node.k8s.io/v1", runtimeClass, "node.k8s.io/v1beta1"),
};

export function isKind(kind: string): kind is Kind {
  return Object.hasOwn(KINDS, kind);
}
