// The kinds that set a workload's replicas.
import { type FieldRef, fieldOf } from "./field.ts";
import { type KubeObject, namespaceOf, ofKind } from "./objects.ts";
import type { ScaledObject } from "./workloads.ts";

export const KEDA_PAUSED = "autoscaling.keda.sh/paused";
export const KEDA_PAUSED_REPLICAS = "autoscaling.keda.sh/paused-replicas";

export interface ReplicaRange {
  by: "HorizontalPodAutoscaler" | "ScaledObject";
  min: number;
  max: number;
  minField: FieldRef;
  maxField: FieldRef;
  /** Whether a workload at 0 is left there. */
  staysAtZero: boolean;
}

function rangeOfScaledObject(object: ScaledObject): ReplicaRange | undefined {
  const { metadata, spec } = object;
  const held = metadata.annotations?.[KEDA_PAUSED_REPLICAS];
  if (held !== undefined && /^\d+$/.test(held)) {
    const field = fieldOf(object, "metadata", "annotations", KEDA_PAUSED_REPLICAS);
    return { by: "ScaledObject", min: +held, max: +held, minField: field, maxField: field, staysAtZero: false };
  }
  if (metadata.annotations?.[KEDA_PAUSED] === "true") return undefined;
  return {
    by: "ScaledObject",
    min: spec.minReplicaCount ?? 0,
    max: spec.maxReplicaCount ?? 100,
    minField: fieldOf(object, "spec", "minReplicaCount"),
    maxField: fieldOf(object, "spec", "maxReplicaCount"),
    staysAtZero: spec.idleReplicaCount === 0,
  };
}

/** By the target's `Kind/namespace/name`. A ScaledObject overrules the HorizontalPodAutoscaler that it makes. */
export function replicaRangesOf(objects: readonly KubeObject[]): Map<string, ReplicaRange | undefined> {
  const ranges = new Map<string, ReplicaRange | undefined>();
  for (const object of ofKind(objects, "HorizontalPodAutoscaler")) {
    const { scaleTargetRef: target, minReplicas = 1, maxReplicas } = object.spec;
    ranges.set(`${target.kind}/${namespaceOf(object)}/${target.name}`, {
      by: "HorizontalPodAutoscaler",
      min: minReplicas,
      max: maxReplicas,
      minField: fieldOf(object, "spec", "minReplicas"),
      maxField: fieldOf(object, "spec", "maxReplicas"),
      staysAtZero: true,
    });
  }
  for (const object of ofKind(objects, "ScaledObject.keda.sh")) {
    const { kind, name } = object.spec.scaleTargetRef;
    // KEDA's own examples write `deployment`, and it takes that.
    const target = { deployment: "Deployment", statefulset: "StatefulSet" }[(kind || "Deployment").toLowerCase()];
    ranges.set(`${target ?? kind}/${namespaceOf(object)}/${name}`, rangeOfScaledObject(object));
  }
  return ranges;
}

export function withinRange(replicas: number, { min, max, staysAtZero }: ReplicaRange): number {
  return replicas === 0 && staysAtZero ? 0 : Math.min(max, Math.max(min, replicas));
}
