// A cluster as `kubectl get nodes,pods -A` prints it: mostly fields that scheduling never reads.

import { NOT_READY_TAINT, POD_TEMPLATE_HASH, UNREACHABLE_TAINT } from "../src/model/well-known.ts";
import type { Deployment } from "../src/model/workloads.ts";
import { cluster, listOf, type Size } from "./clusters.ts";

const TIME = "2026-01-01T00:00:00Z";
const HASH = "5d8f7c6b94";
const CONDITIONS = ["PodReadyToStartContainers", "Initialized", "Ready", "ContainersReady", "PodScheduled"];

function managedFields(manager: string, keys: string[]): object {
  const fieldsV1 = Object.fromEntries(
    keys.map((key) => [`k:{"name":"${key}"}`, { ".": {}, "f:name": {}, "f:value": {} }]),
  );
  return { apiVersion: "v1", fieldsType: "FieldsV1", fieldsV1, manager, operation: "Update", time: TIME };
}

function runningPod({ metadata, spec: { template } }: Deployment, serial: number, nodeName: string): object {
  const owner = `${metadata.name}-${HASH}`;
  const uid = `00000000-0000-4000-8000-${String(serial).padStart(12, "0")}`;
  const env = Array.from({ length: 12 }, (_, index) => ({ name: `SETTING_${index}`, value: `${owner}/${index}` }));
  const probe = { httpGet: { path: "/healthz", port: 8080, scheme: "HTTP" }, periodSeconds: 10, timeoutSeconds: 1 };
  const settings = env.map(({ name }) => name);
  return {
    apiVersion: "v1",
    kind: "Pod",
    metadata: {
      creationTimestamp: TIME,
      labels: { ...template.metadata?.labels, [POD_TEMPLATE_HASH]: HASH },
      managedFields: [managedFields("kube-controller-manager", settings), managedFields("kubelet", CONDITIONS)],
      name: `${owner}-${serial.toString(36)}`,
      namespace: "default",
      ownerReferences: [{ apiVersion: "apps/v1", controller: true, kind: "ReplicaSet", name: owner }],
      resourceVersion: String(serial),
      uid,
    },
    spec: {
      ...template.spec,
      containers: template.spec.containers.map((container) => ({ ...container, env, readinessProbe: probe })),
      nodeName,
      tolerations: [NOT_READY_TAINT, UNREACHABLE_TAINT].map((key) => ({
        effect: "NoExecute",
        key,
        operator: "Exists",
        tolerationSeconds: 300,
      })),
    },
    status: {
      conditions: CONDITIONS.map((type) => ({ lastProbeTime: null, lastTransitionTime: TIME, status: "True", type })),
      containerStatuses: [{ containerID: `containerd://${uid}`, name: "app", ready: true, restartCount: 0 }],
      phase: "Running",
      startTime: TIME,
    },
  };
}

export function dumpOf(size: Size): object {
  const { nodes, deployments } = cluster(size);
  const pods = Array.from({ length: size.pods }, (_, serial) => {
    const owner = deployments[Math.floor((serial * deployments.length) / size.pods)]!;
    return runningPod(owner, serial, nodes[serial % nodes.length]!.metadata.name);
  });
  return listOf([...nodes, ...pods]);
}
