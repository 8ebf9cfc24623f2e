// A busy cluster as `kubectl get -A` prints it: mostly fields that scheduling never reads.

import type { PodSpec } from "../src/model/pod.ts";
import { NOT_READY_TAINT, POD_TEMPLATE_HASH, UNREACHABLE_TAINT } from "../src/model/well-known.ts";
import { node, rules } from "./clusters.ts";

const TIME = "2026-01-01T00:00:00Z";
const HASH = "5d8f7c6b94";
const CONDITIONS = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"];
const SETTINGS = Array.from({ length: 12 }, (_, index) => `SETTING_${index}`);
const DAEMON_SETS = 8;
const OTHER_PODS_A_NODE = 17;
const REPLICAS = [2, 3, 12, 4, 6, 3, 12];

interface Workload {
  apiVersion: string;
  kind: string;
  metadata: { name: string };
  spec: { template: { metadata: { labels: object }; spec: object } };
}

function managedFields(manager: string, keys: string[]): object {
  const fieldsV1 = Object.fromEntries(
    keys.map((key) => [`k:{"name":"${key}"}`, { ".": {}, "f:name": {}, "f:value": {} }]),
  );
  return { apiVersion: "v1", fieldsType: "FieldsV1", fieldsV1, manager, operation: "Update", time: TIME };
}

function stored(name: string, owner?: Workload): { name: string } {
  const metadata = {
    name,
    namespace: "default",
    creationTimestamp: TIME,
    managedFields: [managedFields("kube-controller-manager", SETTINGS), managedFields("kubelet", CONDITIONS)],
    ownerReferences: owner && [
      { apiVersion: "apps/v1", controller: true, kind: owner.kind, name: owner.metadata.name },
    ],
    resourceVersion: "1",
  };
  return metadata;
}

function workload(kind: string, app: string, pod: Partial<PodSpec>, replicas?: number, owner?: Workload): Workload {
  const labels = { app, ...(owner && { [POD_TEMPLATE_HASH]: HASH }) };
  const container = {
    name: "app",
    image: `example.com/${app}:1`,
    env: SETTINGS.map((name) => ({ name, value: `${app}/${name}` })),
    readinessProbe: { httpGet: { path: "/healthz", port: 8080, scheme: "HTTP" }, periodSeconds: 10 },
    resources: { requests: { cpu: `${50 + 25 * (replicas ?? 0)}m`, memory: "256Mi" } },
  };
  const template = { metadata: { labels }, spec: { containers: [container], ...pod } };
  const spec = { replicas, selector: { matchLabels: labels }, template };
  return { apiVersion: "apps/v1", kind, metadata: stored(owner ? `${app}-${HASH}` : app, owner), spec };
}

function runningPod(owner: Workload, ordinal: number, nodeName: string): object {
  const { metadata, spec } = owner.spec.template;
  const tolerations = [NOT_READY_TAINT, UNREACHABLE_TAINT].map((key) => ({
    effect: "NoExecute",
    key,
    operator: "Exists",
    tolerationSeconds: 300,
  }));
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: { ...stored(`${owner.metadata.name}-${ordinal}`, owner), ...metadata },
    spec: { tolerations, ...spec, nodeName },
    status: {
      conditions: CONDITIONS.map((type) => ({ lastProbeTime: null, lastTransitionTime: TIME, status: "True", type })),
      containerStatuses: [{ containerID: `containerd://${HASH}`, name: "app", ready: true, restartCount: 0 }],
      phase: "Running",
      startTime: TIME,
    },
  };
}

/** Each node has 25 pods, 8 of them from DaemonSets. A tenth of the others' workloads are StatefulSets, and a quarter have a budget. */
export function* dumpItems(nodes: number): Generator<object> {
  for (let index = 0; index < nodes; index++) {
    const { metadata, ...rest } = node(index);
    yield { ...rest, metadata: { ...metadata, creationTimestamp: TIME } };
  }
  for (let index = 0; index < DAEMON_SETS; index++) {
    const set = workload("DaemonSet", `daemon-${index}`, { tolerations: [{ operator: "Exists" }] });
    yield set;
    for (let at = 0; at < nodes; at++) yield runningPod(set, at, `node-${at}`);
  }
  for (let index = 0, placed = 0; placed < nodes * OTHER_PODS_A_NODE; index++) {
    const [app, replicas] = [`app-${index}`, REPLICAS[index % REPLICAS.length]!];
    const top = workload(index % 10 === 0 ? "StatefulSet" : "Deployment", app, rules(index), replicas);
    const owner = top.kind === "Deployment" ? workload("ReplicaSet", app, rules(index), replicas, top) : top;
    yield* new Set([top, owner]);
    for (let ordinal = 0; ordinal < replicas; ordinal++) yield runningPod(owner, ordinal, `node-${placed++ % nodes}`);
    const spec = { maxUnavailable: 1, selector: { matchLabels: { app } } };
    if (index % 4 === 0) yield { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: stored(app), spec };
  }
}

/** In pieces, since the largest is longer than a string may be. */
export function* dumpJson(nodes: number): Generator<string> {
  let before = '{\n    "apiVersion": "v1",\n    "items": [\n';
  for (const item of dumpItems(nodes)) {
    yield before + JSON.stringify([[item]], null, 4).slice("[\n    [\n".length, -"\n    ]\n]".length);
    before = ",\n";
  }
  yield '\n    ],\n    "kind": "List"\n}\n';
}

/** What a user writes beside a dump. */
export function ownDeployment(replicas = 6): string {
  const labels = { app: "web" };
  const containers = [{ name: "web", image: "example.com/web:1", resources: { requests: { cpu: "500m" } } }];
  const spec = {
    replicas,
    selector: { matchLabels: labels },
    template: { metadata: { labels }, spec: { containers } },
  };
  return JSON.stringify({ apiVersion: "apps/v1", kind: "Deployment", metadata: { name: "web" }, spec }, null, 2);
}
