// biome-ignore lint/style/noRestrictedImports: only tests import this file, and they run whole texts
import { type Run, simulate } from "../../api/index.ts";
import { CAPACITY_TYPE, type KarpenterNodePool, NODE_POOL_LABEL, type NodeClaimSpec } from "../../model/karpenter.ts";
import { INSTANCE_TYPE } from "../../model/machine.ts";
import type { PodSpec } from "../../model/pod.ts";
import { API_VERSION, type ScenarioSpec } from "../../model/scenario.ts";
import { HOSTNAME, PREFERRED, ZONE } from "../../model/well-known.ts";
import { scenario, textOf } from "../objects.fixture.ts";

const CPUS = { small: 2, medium: 4, large: 8 };

function resourcesOf(type: keyof typeof CPUS): object {
  return { cpu: CPUS[type], memory: `${4 * CPUS[type]}Gi`, pods: 110 };
}

/** At 5 cents a CPU, and 2 as spot. */
export const TYPES = {
  apiVersion: API_VERSION,
  kind: "InstanceTypes",
  spec: {
    zones: ["a", "b", "c"],
    types: (["small", "medium", "large"] as const).map((name) => ({
      name,
      resources: resourcesOf(name),
      prices: { "on-demand": CPUS[name] / 20, spot: CPUS[name] / 50 },
    })),
  },
};

/** On demand, unless it has other requirements. */
export function nodePool(
  spec: Partial<KarpenterNodePool["spec"]> = {},
  node: Partial<NodeClaimSpec> = {},
  name = "p",
): object {
  const nodeClassRef = { group: "karpenter.k8s.aws", kind: "EC2NodeClass", name: "default" };
  const requirements = [{ key: CAPACITY_TYPE, operator: "In", values: ["on-demand"] }];
  const template = { spec: { nodeClassRef, requirements, ...node } };
  return { apiVersion: "karpenter.sh/v1", kind: "NodePool", metadata: { name }, spec: { template, ...spec } };
}

export function managedNode(
  name: string,
  type: keyof typeof CPUS = "small",
  metadata: object = {},
  zone = "a",
): object {
  const labels = {
    [HOSTNAME]: name,
    [ZONE]: zone,
    [INSTANCE_TYPE]: type,
    [CAPACITY_TYPE]: "on-demand",
    [NODE_POOL_LABEL]: "p",
  };
  const status = { capacity: resourcesOf(type), allocatable: resourcesOf(type) };
  return { apiVersion: "v1", kind: "Node", metadata: { name, labels, ...metadata }, status };
}

export function ratherApartFrom(app: string): Partial<PodSpec> {
  const podAffinityTerm = { topologyKey: HOSTNAME, labelSelector: { matchLabels: { app } } };
  return { affinity: { podAntiAffinity: { [PREFERRED]: [{ weight: 1, podAffinityTerm }] } } };
}

export function play(objects: object[], spec: ScenarioSpec = {}): Run {
  const run = simulate(textOf(scenario(spec), ...objects));
  const error = run.diagnostics.find(({ severity }) => severity === "error");
  if (error) throw new Error(error.message);
  return run;
}
