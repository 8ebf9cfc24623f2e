// Short ways to write scenarios in the tests of the analyses.
import type { Simulation } from "../cluster/results/simulation.ts";
import type { PodSpec } from "../model/pod.ts";
import { API_VERSION, type NodePool } from "../model/scenario.ts";
import { finish } from "../model/task.ts";
import { HOSTNAME, REQUIRED } from "../model/well-known.ts";
import type { Deployment } from "../model/workloads.ts";
import { load } from "./run/load.ts";
import type { Loaded } from "./run/loaded.ts";
import type { Subject } from "./run/rerun.ts";

export function pool(spec: NodePool["spec"], name = "node"): NodePool {
  return { apiVersion: API_VERSION, kind: "NodePool", metadata: { name }, spec };
}

export { scenario } from "../cluster/objects.fixture.ts";

export function deployment(name: string, replicas: number, pod: Partial<PodSpec> = {}, cpu = "100m"): Deployment {
  const labels = { app: name };
  const containers = [{ name: "main", image: name, resources: { requests: { cpu } } }];
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name },
    spec: {
      replicas,
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers, ...pod } },
    },
  };
}

export function budget(app: string, spec: object): object {
  const selector = { matchLabels: { app } };
  return { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: { name: app }, spec: { selector, ...spec } };
}

export function apartFrom(app: string, topologyKey = HOSTNAME): Partial<PodSpec> {
  return { affinity: { podAntiAffinity: { [REQUIRED]: [{ labelSelector: { matchLabels: { app } }, topologyKey }] } } };
}

export function textOf(...items: object[]): string {
  return JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 2);
}

export function ran(text: string, dump?: string): Loaded & { simulation: Simulation } {
  const { simulation, ...rest } = finish(load({ text, dump }));
  if (!simulation) throw new Error(rest.diagnostics.map(({ message }) => message).join("\n"));
  return { ...rest, simulation };
}

export function subjectOf(text: string, dump?: string): Subject {
  return { ...ran(text, dump), source: { text, dump } };
}
