// Every kind that is read. `manifest/schema/kinds.ts` has the fields of each, which are also what an import keeps.
import { API_VERSION } from "./scenario.ts";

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
}

const [EXTENSIONS, BETA_1, BETA_2] = ["extensions/v1beta1", "apps/v1beta1", "apps/v1beta2"];
const CONFIG = "kubescheduler.config.k8s.io/v1";

function namespaced(apiVersion: string, plural: string, ...removed: string[]): KindRow {
  return { apiVersion, plural, scope: "namespace", removed };
}

function clusterWide(apiVersion: string, plural: string, ...removed: string[]): KindRow {
  return { apiVersion, plural, scope: "cluster", removed };
}

const ROWS = {
  Deployment: namespaced("apps/v1", "deployments", EXTENSIONS, BETA_1, BETA_2),
  StatefulSet: namespaced("apps/v1", "statefulsets", BETA_1, BETA_2),
  DaemonSet: namespaced("apps/v1", "daemonsets", EXTENSIONS, BETA_2),
  ReplicaSet: namespaced("apps/v1", "replicasets", EXTENSIONS, BETA_2),
  ReplicationController: namespaced("v1", "replicationcontrollers"),
  Job: namespaced("batch/v1", "jobs", EXTENSIONS, "batch/v2alpha1"),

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

  NodePool: { apiVersion: API_VERSION, scope: "cluster" },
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
