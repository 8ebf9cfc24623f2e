// The benchmark's inputs.
import type { Node } from "../src/model/objects.ts";
import type { PodAffinity, PodAffinityTerm, PodSpec } from "../src/model/pod.ts";
import { API_VERSION } from "../src/model/scenario.ts";
import { HOSTNAME, PREFERRED, REQUIRED, ZONE } from "../src/model/well-known.ts";
import type { Deployment } from "../src/model/workloads.ts";

export interface Size {
  nodes: number;
  pods: number;
  /** Of each Deployment. */
  replicas?: number;
}

export interface Cluster {
  nodes: Node[];
  deployments: Deployment[];
}

export const SMALL: Size = { nodes: 500, pods: 2000 };
export const LARGE: Size = { nodes: 5000, pods: 10_000 };
export const LARGEST: Size = { nodes: 5000, pods: 150_000 };

export function describeSize({ nodes, pods }: Size): string {
  return `${nodes.toLocaleString("en")} nodes, ${pods.toLocaleString("en")} pods`;
}

export function node(index: number): Node {
  const name = `node-${index}`;
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { [HOSTNAME]: name, [ZONE]: "abc"[index % 3]! } },
    status: { allocatable: { cpu: index % 2 ? "16" : "8", memory: "64Gi", pods: "110" } },
  };
}

function term(index: number, topologyKey = HOSTNAME): PodAffinityTerm {
  return { labelSelector: { matchLabels: { app: `app-${index}` } }, topologyKey };
}

function prefer(index: number): PodAffinity {
  return { [PREFERRED]: [{ weight: 100, podAffinityTerm: term(index) }] };
}

export function rules(index: number): Partial<PodSpec> {
  const kinds: Partial<PodSpec>[] = [
    {},
    { affinity: { podAntiAffinity: prefer(index) } },
    { affinity: { podAntiAffinity: { [REQUIRED]: [term(index)] } } },
    { affinity: { podAffinity: prefer(index - 1) } },
    { topologySpreadConstraints: [{ ...term(index, ZONE), maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" }] },
  ];
  return kinds[index % kinds.length]!;
}

function deployment(index: number, replicas: number): Deployment {
  const labels = { app: `app-${index}` };
  const requests = { cpu: `${100 + (index % 7) * 25}m`, memory: "256Mi" };
  const containers = [{ name: "app", image: "example.com/app:1", resources: { requests } }];
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name: labels.app },
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers, ...rules(index) } },
    },
  };
}

/** Nodes in three zones, and Deployments that take turns at five kinds of rule. */
export function cluster({ nodes, pods, replicas = 50 }: Size): Cluster {
  return {
    nodes: Array.from({ length: nodes }, (_, index) => node(index)),
    deployments: Array.from({ length: pods / replicas }, (_, index) => deployment(index, replicas)),
  };
}

export function listOf(items: object[]): object {
  return { apiVersion: "v1", kind: "List", items };
}

export function clusterText(size: Size): string {
  const { nodes, deployments } = cluster(size);
  return JSON.stringify(listOf([...nodes, ...deployments]));
}

/** One workload that is replaced a pod at a time, ten pods to a node or, for a DaemonSet, one. */
export function rolloutText(kind: "Deployment" | "StatefulSet" | "DaemonSet" | "ReplicaSet", pods: number): string {
  const { spec, ...rest } = deployment(0, pods);
  const strategy = { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } };
  const own = { Deployment: { strategy }, DaemonSet: { replicas: undefined }, StatefulSet: {}, ReplicaSet: {} }[kind];
  const nodes = Array.from({ length: kind === "DaemonSet" ? pods : pods / 10 }, (_, index) => node(index));
  const scenario = { apiVersion: API_VERSION, kind: "Scenario", spec: { steps: [{ restart: { workload: "app-0" } }] } };
  return JSON.stringify(listOf([...nodes, { ...rest, kind, spec: { ...spec, ...own } }, scenario]));
}
