// Small scenarios for the tests of this folder.
import { dump } from "js-yaml";
import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import type { Labels, PodAffinityTerm, PodSpec, Taint } from "../../model/pod.ts";
import { API_VERSION, type Step } from "../../model/scenario.ts";
import { finish } from "../../model/task.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { load } from "../run/load.ts";

export function node(name: string, zone: string, labels: Labels = {}, taints: Taint[] = []): object {
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { [HOSTNAME]: name, [ZONE]: zone, ...labels } },
    spec: { taints },
    status: { allocatable: { cpu: "4", memory: "16Gi", pods: "110" } },
  };
}

const CONTAINERS = [{ name: "app", image: "app" }];

export function deployment(
  name: string,
  spec: Partial<PodSpec> = {},
  { namespace = "default", replicas = 3, labels = {} } = {},
): object {
  const template = { metadata: { labels: { app: name, ...labels } }, spec: { containers: CONTAINERS, ...spec } };
  return {
    apiVersion: "apps/v1",
    kind: "Deployment",
    metadata: { name, namespace },
    spec: { replicas, selector: { matchLabels: { app: name } }, template },
  };
}

export function runningPod(name: string, labels: Labels, spec: Partial<PodSpec>): object {
  return { apiVersion: "v1", kind: "Pod", metadata: { name, labels }, spec: { containers: CONTAINERS, ...spec } };
}

export function steps(...list: Step[]): object {
  return { apiVersion: API_VERSION, kind: "Scenario", spec: { steps: list } };
}

export function term(matchLabels: Labels, topologyKey = HOSTNAME): PodAffinityTerm {
  return { labelSelector: { matchLabels }, topologyKey };
}

export function textOf(...objects: object[]): string {
  return objects.map((object) => dump(object, { noRefs: true })).join("---\n");
}

export function run(text: string, imported?: string): { manifest: Manifest; simulation: Simulation } {
  const { manifest, simulation, diagnostics } = finish(load({ text, dump: imported }));
  if (!simulation) throw new Error(JSON.stringify(diagnostics));
  return { manifest, simulation };
}
