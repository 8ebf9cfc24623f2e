// The common ways to place a workload, each as a small Deployment.

import type { Container, PodAffinityTerm, PodSpec, ResourceList } from "../../model/pod.ts";
import { HOSTNAME, PREFERRED, REQUIRED, ZONE } from "../../model/well-known.ts";
import type { Deployment } from "../../model/workloads.ts";

export type Pattern = "plain" | "spread" | "one-a-node" | "near-cache" | "packed" | "gpu";

export const GPU = "nvidia.com/gpu";

const REPLICAS = 3;
export const USUAL_REQUESTS = { cpu: "500m", memory: "512Mi" };

export function containersAsking(requests: ResourceList): Container[] {
  return [{ name: "app", image: "example.com/app:1", resources: { requests } }];
}

function onNodeOf(app: string): PodAffinityTerm {
  return { topologyKey: HOSTNAME, labelSelector: { matchLabels: { app } } };
}

const RULES: Record<Pattern, (app: string, cache: string) => Partial<PodSpec>> = {
  plain: () => ({}),
  spread: (app) => ({
    topologySpreadConstraints: [
      { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: "DoNotSchedule", labelSelector: { matchLabels: { app } } },
    ],
  }),
  "one-a-node": (app) => ({ affinity: { podAntiAffinity: { [REQUIRED]: [onNodeOf(app)] } } }),
  "near-cache": (_, cache) => ({ affinity: { podAffinity: { [REQUIRED]: [onNodeOf(cache)] } } }),
  gpu: () => ({ tolerations: [{ key: GPU, operator: "Exists", effect: "NoSchedule" }] }),
  packed: (app) => ({ affinity: { podAffinity: { [PREFERRED]: [{ weight: 100, podAffinityTerm: onNodeOf(app) }] } } }),
};

export function deploymentOf(pattern: Pattern, name: string, cache = ""): Deployment {
  const labels = { app: name };
  const containers = containersAsking(USUAL_REQUESTS);
  // Kubernetes takes a GPU only as a limit.
  if (pattern === "gpu") containers[0]!.resources = { requests: USUAL_REQUESTS, limits: { [GPU]: 1 } };
  const spec = { ...RULES[pattern](name, cache), containers };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name },
    spec: { replicas: REPLICAS, selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
  };
}
