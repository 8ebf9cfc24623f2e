import type { Labels, PodSpec } from "../model/pod.ts";
import { API_VERSION, type NodePool, type ScenarioSpec } from "../model/scenario.ts";
import { HOSTNAME, REQUIRED } from "../model/well-known.ts";

// Builders of small manifests for tests. They return plain objects, since the reader is to check them.

export function pool(count: number, spec: NodePool["spec"] = {}): object {
  return { apiVersion: API_VERSION, kind: "NodePool", metadata: { name: "n" }, spec: { count, ...spec } };
}

export function scenario(spec: ScenarioSpec): object {
  return { apiVersion: API_VERSION, kind: "Scenario", spec };
}

export function configuration(profile: object, rest: object = {}): object {
  return {
    apiVersion: "kubescheduler.config.k8s.io/v1",
    kind: "KubeSchedulerConfiguration",
    profiles: [profile],
    ...rest,
  };
}

export function podSpec(spec: Partial<PodSpec> = {}, cpu = "500m", image = "app:1"): PodSpec {
  return { containers: [{ name: "app", image, resources: { requests: { cpu, memory: "512Mi" } } }], ...spec };
}

export function pod(name: string, spec = podSpec(), metadata: object = {}, status?: object): object {
  return { apiVersion: "v1", kind: "Pod", metadata: { name, ...metadata }, spec, status };
}

/** Its pods carry `app: name`. A name may be `namespace/name`. */
export function workload(kind: string, key: string, replicas?: number, spec = podSpec(), rest: object = {}): object {
  const [name, namespace] = key.split("/").reverse();
  const labels = { app: name };
  return {
    apiVersion: kind === "Job" ? "batch/v1" : "apps/v1",
    kind,
    metadata: { name, namespace },
    spec: { replicas, selector: { matchLabels: labels }, template: { metadata: { labels }, spec }, ...rest },
  };
}

export function ownedBy(kind: string, name: string, labels: Labels): object {
  return { labels, ownerReferences: [{ apiVersion: "apps/v1", kind, name, uid: "1", controller: true }] };
}

export function apartFrom(app: string, term: object = {}): Partial<PodSpec> {
  const required = [{ labelSelector: { matchLabels: { app } }, topologyKey: HOSTNAME, ...term }];
  return { affinity: { podAntiAffinity: { [REQUIRED]: required } } };
}

export function textOf(...objects: object[]): string {
  return objects.map((object) => JSON.stringify(object)).join("\n---\n");
}
