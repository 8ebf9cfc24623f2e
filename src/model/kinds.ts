// Every kind that is read. `manifest/schema/kinds.ts` has the fields of each, which are also what an import keeps.
import type { Labels } from "./pod.ts";
import type { DeclaredKind } from "./scenario.ts";
import { API_VERSION } from "./scenario.ts";
import { ROLLOUT_HASH } from "./well-known.ts";
import type { Workload } from "./workloads.ts";

/** How a kind makes its pods. */
export interface PodsRow {
  /** The kind of Kubernetes' own whose controller does the same. */
  like: Workload["kind"];
  /** Where it keeps them, as `spec.replicas`. Absent where it has none, or an operator works them out. */
  replicas?: string;
  template?: string;
  /** Where it has a pod's affinity, tolerations, resources and the like side by side, in place of a template. */
  placement?: string;
  rollingUpdate?: string;
  volumeClaimTemplates?: string;
  /** What its operator adds to each pod. An empty value stands for the object's name. */
  labels?: Labels;
  /** The label that tells its revisions apart, if that is not Kubernetes' own. */
  revisionLabel?: string;
  names: "generated" | "ordinal" | "by-node";
  /** Whether a new template replaces the pods that it has. */
  rolls: boolean;
  /** Whether a budget can ask the pods' owner how many there should be. */
  hasScale: boolean;
  /** The labels that say which pod is the `primary`. Another takes over before that one is drained. */
  roleLabels?: readonly string[];
}

export interface KindRow {
  apiVersion: string;
  /** The resource, as the API's paths name it. Absent for a kind that no cluster stores. */
  plural?: string;
  /** A scenario has at most one object of a `single` kind, which needs no name. */
  scope: "namespace" | "cluster" | "single";
  /** Other versions that are served, and that the same schema reads. */
  alsoServed?: readonly string[];
  /** Versions that Kubernetes no longer serves. */
  removed?: readonly string[];
  pods?: PodsRow;
}

const [EXTENSIONS, BETA_1, BETA_2] = ["extensions/v1beta1", "apps/v1beta1", "apps/v1beta2"];
const CONFIG = "kubescheduler.config.k8s.io/v1";

function namespaced(apiVersion: string, plural: string, ...removed: string[]): KindRow {
  return { apiVersion, plural, scope: "namespace", removed };
}

function clusterWide(apiVersion: string, plural: string, ...removed: string[]): KindRow {
  return { apiVersion, plural, scope: "cluster", removed };
}

const USUAL = { replicas: "spec.replicas", template: "spec.template", names: "generated", hasScale: true } as const;

/** The pods of Kubernetes' own workloads. Every other kind's row starts from one of these. */
export const LIKE: Readonly<Record<Workload["kind"], PodsRow>> = {
  Deployment: { ...USUAL, like: "Deployment", rolls: true },
  StatefulSet: { ...USUAL, like: "StatefulSet", rolls: true, names: "ordinal" },
  DaemonSet: { like: "DaemonSet", template: "spec.template", rolls: true, names: "by-node", hasScale: false },
  ReplicaSet: { ...USUAL, like: "ReplicaSet", rolls: false },
  ReplicationController: { ...USUAL, like: "ReplicationController", rolls: false },
  Job: { ...USUAL, like: "Job", rolls: false, replicas: "spec.parallelism", hasScale: false },
};

const BY_OPERATOR: PodsRow = { ...LIKE.StatefulSet, template: undefined };

function making(apiVersion: string, plural: string, pods: PodsRow, ...alsoServed: string[]): KindRow {
  return { apiVersion, plural, scope: "namespace", alsoServed, pods };
}

/** Kinds that are read as the workloads that they amount to. See `manifest/operators`. */
const RESOURCE_ROWS = {
  CronJob: {
    ...namespaced("batch/v1", "cronjobs", "batch/v1beta1"),
    pods: { ...LIKE.Job, replicas: "spec.jobTemplate.spec.parallelism", template: "spec.jobTemplate.spec.template" },
  },
  "Rollout.argoproj.io": making("argoproj.io/v1alpha1", "rollouts", {
    ...LIKE.Deployment,
    revisionLabel: ROLLOUT_HASH,
  }),
  "Prometheus.monitoring.coreos.com": making("monitoring.coreos.com/v1", "prometheuses", BY_OPERATOR),
  "Alertmanager.monitoring.coreos.com": making("monitoring.coreos.com/v1", "alertmanagers", BY_OPERATOR),
  "Kafka.kafka.strimzi.io": making(
    "kafka.strimzi.io/v1",
    "kafkas",
    { ...BY_OPERATOR, replicas: undefined },
    "kafka.strimzi.io/v1beta2",
  ),
  "KafkaNodePool.kafka.strimzi.io": making(
    "kafka.strimzi.io/v1",
    "kafkanodepools",
    { ...BY_OPERATOR, hasScale: false },
    "kafka.strimzi.io/v1beta2",
  ),
  "Cluster.postgresql.cnpg.io": making("postgresql.cnpg.io/v1", "clusters", {
    ...BY_OPERATOR,
    replicas: "spec.instances",
    roleLabels: ["cnpg.io/instanceRole", "role"],
  }),
  "Elasticsearch.elasticsearch.k8s.elastic.co": making("elasticsearch.k8s.elastic.co/v1", "elasticsearches", {
    ...BY_OPERATOR,
    replicas: undefined,
  }),
} satisfies Record<string, KindRow>;

export type ResourceKind = keyof typeof RESOURCE_ROWS;

export const RESOURCE_KINDS = Object.keys(RESOURCE_ROWS) as ResourceKind[];

export function isResourceKind(kind: string): kind is ResourceKind {
  return Object.hasOwn(RESOURCE_ROWS, kind);
}

/** The row that a Scenario gives a kind. */
export function declaredRow({
  apiVersion: _,
  kind: __,
  like = "Deployment",
  hasScale = false,
  ...paths
}: DeclaredKind): PodsRow {
  return {
    ...LIKE[like],
    replicas: "spec.replicas",
    ...(paths.placement && { template: undefined }),
    ...paths,
    hasScale,
  };
}

const ROWS = {
  Deployment: { ...namespaced("apps/v1", "deployments", EXTENSIONS, BETA_1, BETA_2), pods: LIKE.Deployment },
  StatefulSet: { ...namespaced("apps/v1", "statefulsets", BETA_1, BETA_2), pods: LIKE.StatefulSet },
  DaemonSet: { ...namespaced("apps/v1", "daemonsets", EXTENSIONS, BETA_2), pods: LIKE.DaemonSet },
  ReplicaSet: { ...namespaced("apps/v1", "replicasets", EXTENSIONS, BETA_2), pods: LIKE.ReplicaSet },
  ReplicationController: { ...namespaced("v1", "replicationcontrollers"), pods: LIKE.ReplicationController },
  Job: { ...namespaced("batch/v1", "jobs", EXTENSIONS, "batch/v2alpha1"), pods: LIKE.Job },
  ...RESOURCE_ROWS,

  HorizontalPodAutoscaler: {
    ...namespaced("autoscaling/v2", "horizontalpodautoscalers", "autoscaling/v2beta1", "autoscaling/v2beta2"),
    alsoServed: ["autoscaling/v1"],
  },
  "ScaledObject.keda.sh": namespaced("keda.sh/v1alpha1", "scaledobjects"),

  Pod: namespaced("v1", "pods"),
  Node: clusterWide("v1", "nodes"),
  Service: namespaced("v1", "services"),
  Namespace: clusterWide("v1", "namespaces"),
  PodDisruptionBudget: namespaced("policy/v1", "poddisruptionbudgets", "policy/v1beta1"),

  PriorityClass: clusterWide(
    "scheduling.k8s.io/v1",
    "priorityclasses",
    "scheduling.k8s.io/v1alpha1",
    "scheduling.k8s.io/v1beta1",
  ),
  LimitRange: namespaced("v1", "limitranges"),
  ResourceQuota: namespaced("v1", "resourcequotas"),
  RuntimeClass: clusterWide("node.k8s.io/v1", "runtimeclasses", "node.k8s.io/v1beta1"),

  PersistentVolume: clusterWide("v1", "persistentvolumes"),
  PersistentVolumeClaim: namespaced("v1", "persistentvolumeclaims"),
  StorageClass: clusterWide("storage.k8s.io/v1", "storageclasses", "storage.k8s.io/v1beta1"),
  CSINode: clusterWide("storage.k8s.io/v1", "csinodes", "storage.k8s.io/v1beta1"),
  CSIDriver: clusterWide("storage.k8s.io/v1", "csidrivers", "storage.k8s.io/v1beta1"),
  CSIStorageCapacity: namespaced("storage.k8s.io/v1", "csistoragecapacities", "storage.k8s.io/v1beta1"),

  DeschedulerPolicy: { apiVersion: "descheduler/v1alpha2", scope: "single" },

  "NodePool.karpenter.sh": clusterWide("karpenter.sh/v1", "nodepools"),
  "NodeClaim.karpenter.sh": clusterWide("karpenter.sh/v1", "nodeclaims"),

  NodePool: { apiVersion: API_VERSION, scope: "cluster" },
  InstanceTypes: { apiVersion: API_VERSION, scope: "single" },
  IncompleteDump: { apiVersion: API_VERSION, scope: "single" },
  Scenario: { apiVersion: API_VERSION, scope: "single" },
  KubeSchedulerConfiguration: {
    apiVersion: CONFIG,
    scope: "single",
    removed: [`${CONFIG}beta1`, `${CONFIG}beta2`, `${CONFIG}beta3`],
  },
} satisfies Record<string, KindRow>;

/** Kubernetes' kinds and our own go by their names. Anyone else's is `Kind.group`, as kubectl takes it. */
export type Kind = keyof typeof ROWS;

export const KINDS: Readonly<Record<Kind, KindRow>> = ROWS;

export function isKind(kind: string): kind is Kind {
  return Object.hasOwn(KINDS, kind);
}

/** How a workload of a run makes its pods. Undefined for a lone pod. */
export function podsOfKind({ kind, like }: { kind: string; like?: Workload["kind"] }): PodsRow | undefined {
  if (like) return LIKE[like];
  return isKind(kind) ? KINDS[kind].pods : undefined;
}

export function groupOf(apiVersion: string): string {
  return apiVersion.slice(0, Math.max(0, apiVersion.indexOf("/")));
}

/** What an object of the kind has in its `kind` field. */
export function nameOfKind(kind: string): string {
  return kind.replace(/\..*/, "");
}

const QUALIFIED_NAMES = new Set(
  Object.keys(KINDS)
    .filter((kind) => kind.includes("."))
    .map(nameOfKind),
);

/** `Kind.group` if the table has that key, and otherwise the bare kind. It takes an object or a reference to one. */
export function keyOfKind({ apiVersion = "", kind }: { apiVersion?: string; kind: string }): string {
  if (!QUALIFIED_NAMES.has(kind)) return kind;
  const qualified = `${kind}.${groupOf(apiVersion)}`;
  return isKind(qualified) ? qualified : kind;
}

export function isServed(kind: Kind, apiVersion: unknown): boolean {
  const row = KINDS[kind];
  return apiVersion === row.apiVersion || (row.alsoServed?.some((version) => version === apiVersion) ?? false);
}

/** The version under which to write an object that was read under `apiVersion`. */
export function servedVersion(kind: Kind, apiVersion: string): string {
  return isServed(kind, apiVersion) ? apiVersion : KINDS[kind].apiVersion;
}

/** What to ask `kubectl get` for: `pods`, `deployments.apps`. Undefined for a kind that no cluster stores. */
export function resourceOf(kind: Kind): string | undefined {
  const { apiVersion, plural } = KINDS[kind];
  return plural && [plural, groupOf(apiVersion)].filter(Boolean).join(".");
}
