import type { KubeObject, Pod } from "../../src/model/objects.ts";
import type { PodSpec, PodTemplateSpec } from "../../src/model/pod.ts";
import type { Workload } from "../../src/model/workloads.ts";
import { podVolumes } from "./claims.ts";
import { containers } from "./containers.ts";
import type { Dice } from "./dice.ts";
import { resizing } from "./resizes.ts";
import { affinity, spreadConstraints, tolerations } from "./rules.ts";
import { APPS, RUNTIME_CLASS, SECOND_SCHEDULER } from "./vocabulary.ts";
import { storage } from "./volumes.ts";

function anyNamespace(dice: Dice): string {
  return dice.pick("default", "default", "default", "team-a", "team-b");
}

function template(dice: Dice): Required<PodTemplateSpec> {
  const app = dice.pick(...APPS);
  const labels = {
    app,
    ...dice.maybe(0.6, () => ({ tier: dice.pick("front", "back") })),
    ...dice.maybe(0.6, () => ({ track: dice.pick("blue", "green") })),
  };
  const spec = {
    ...containers(dice),
    nodeSelector: dice.feature("nodeAffinity", 0.12, () => ({ disk: "ssd" })),
    tolerations: tolerations(dice),
    affinity: affinity(dice, app),
    topologySpreadConstraints: dice.feature("spread", 0.55, () => spreadConstraints(dice, app)),
  };
  return { metadata: { labels }, spec };
}

export function pod(dice: Dice, name: string, extra: Partial<PodSpec>, namespace = anyNamespace(dice)): Pod {
  const { metadata, spec } = template(dice);
  return { apiVersion: "v1", kind: "Pod", metadata: { name, namespace, ...metadata }, spec: { ...spec, ...extra } };
}

export function listedPod(dice: Dice, name: string, nodeName: string): Pod {
  const listed = pod(dice, name, { nodeName });
  listed.status = dice.feature("leaving", 0.2, () => ({ phase: dice.pick("Succeeded", "Failed") }));
  if (!listed.status) listed.metadata.deletionTimestamp = dice.feature("leaving", 0.5, () => "2026-01-01T00:00:00Z");
  return dice.feature("resizes", 0.8, () => resizing(dice, listed)) ?? listed;
}

function workload(dice: Dice, name: string, namespace: string, extra: Partial<PodSpec>): Workload {
  const { metadata, spec } = template(dice);
  const own = { workload: name };
  const replicated = {
    replicas: dice.int(1, 5),
    selector: { matchLabels: own },
    template: { metadata: { labels: { ...metadata.labels, ...own } }, spec: { ...spec, ...extra } },
  };
  const head = { apiVersion: "apps/v1", kind: "Deployment", metadata: { name, namespace } } as const;
  // In parallel, because an ordered StatefulSet would stop at its first Pending pod and the recorder does not.
  const stateful = { ...replicated, serviceName: name, podManagementPolicy: "Parallel" } as const;
  return dice.pick<Workload[]>(
    { ...head, spec: replicated },
    { ...head, spec: replicated },
    { ...head, kind: "ReplicaSet", spec: replicated },
    { ...head, kind: "StatefulSet", spec: stateful },
    { ...head, apiVersion: "v1", kind: "ReplicationController", spec: { ...replicated, selector: own } },
  );
}

/** A workload or an unbound pod, after the storage that it mounts. */
export function arrival(dice: Dice, name: string): KubeObject[] {
  const namespace = anyNamespace(dice);
  const claimName = `${name}-data`;
  const mounted = dice.feature("volumes", 0.7, () => storage(dice, claimName, namespace));
  const own = dice.feature("storage", 0.9, () => podVolumes(dice, name, namespace));
  const extra = {
    volumes: mounted ? [{ name: "data", persistentVolumeClaim: { claimName } }] : own?.volumes,
    runtimeClassName: dice.feature("admission", 0.3, () => RUNTIME_CLASS),
    schedulingGates: dice.feature("admission", 0.05, () => [{ name: "example.com/quota" }]),
    schedulerName: dice.feature("profiles", 0.5, () => (dice.chance(0.9) ? SECOND_SCHEDULER : "absent-scheduler")),
  };
  const arriving = dice.chance(0.15) ? pod(dice, name, extra, namespace) : workload(dice, name, namespace, extra);
  return [...(mounted ?? own?.claims ?? []), arriving];
}
