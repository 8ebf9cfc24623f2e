// biome-ignore lint/style/noRestrictedImports: only tests import this file, and they run whole texts
import { type Run, simulate } from "../../api/index.ts";
import type { PodSpec } from "../../model/pod.ts";
import { API_VERSION, type AutoscalerFlags, type NodePool, type Step } from "../../model/scenario.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { ownedBy, pod, podSpec, scenario, textOf } from "../objects.fixture.ts";

/** Nodes of 4 CPU and 16Gi, up to ten. */
export function scaled(name: string, count: number, spec: NodePool["spec"] = {}): object {
  return { apiVersion: API_VERSION, kind: "NodePool", metadata: { name }, spec: { count, max: 10, ...spec } };
}

export interface Running {
  cpu?: string;
  spec?: Partial<PodSpec>;
  metadata?: object;
  /** Its owner's kind; null for none. */
  kind?: string | null;
  app?: string;
}

/** A pod that is on its node from the start. */
export function running(name: string, nodeName: string, options: Running = {}): object {
  const { cpu, spec, metadata, kind = "ReplicaSet", app = name } = options;
  const owner = kind ? ownedBy(kind, app, { app }) : { labels: { app } };
  return pod(name, podSpec({ nodeName, ...spec }, cpu), { ...owner, ...metadata });
}

export function budget(app: string, maxUnavailable: number, namespace = "default"): object {
  const spec = { maxUnavailable, selector: { matchLabels: { app } } };
  return { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata: { name: app, namespace }, spec };
}

export function listedNode(name: string, labels: object, rest: object = {}, annotations?: object): object {
  const metadata = { name, annotations, labels: { [HOSTNAME]: name, ...labels } };
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata,
    status: { allocatable: { cpu: 4, memory: "16Gi", pods: 110 } },
    ...rest,
  };
}

export function spreadOver(topologyKey: string, app: string, rest: object = {}): Partial<PodSpec> {
  const labelSelector = { matchLabels: { app } };
  return {
    topologySpreadConstraints: [
      { topologyKey, labelSelector, maxSkew: 1, whenUnsatisfiable: "DoNotSchedule", ...rest },
    ],
  };
}

export function play(objects: object[], autoscaler: AutoscalerFlags = {}, steps: Step[] = [], seed = 1): Run {
  const run = simulate(textOf(scenario({ autoscaler, steps, seed }), ...objects));
  const error = run.diagnostics.find(({ severity }) => severity === "error");
  if (error) throw new Error(error.message);
  return run;
}

export function firstLoop(objects: object[], flags?: AutoscalerFlags, seed?: number): Run["autoscaler"][number] {
  return play(objects, flags, [], seed).autoscaler[0]!;
}

/** When each removed node went. */
export function removals({ autoscaler }: Run): Record<string, number> {
  return Object.fromEntries(autoscaler.flatMap(({ removed, time }) => removed.map((node) => [node, time])));
}
