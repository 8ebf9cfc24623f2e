import type { HorizontalPodAutoscaler, ScaledObject, ScaleTarget } from "../../model/workloads.ts";
import { NOT_EMPTY } from "./formats.ts";
import { described, integer, type Schema, struct, text } from "./schema.ts";
import { replicas, resource } from "./workloads.ts";

function target(...required: (keyof ScaleTarget)[]): Schema {
  return struct<ScaleTarget>(
    "The workload whose replicas it sets, in the same namespace.",
    { kind: text("Its kind.", undefined, ["Deployment", "StatefulSet"]), name: text("Its name.", NOT_EMPTY) },
    { required, unread: "apiVersion envSourceContainerName" },
  );
}

export const horizontalPodAutoscaler = resource(
  "Keeps a workload's replicas within a range. check tries both ends.",
  struct<HorizontalPodAutoscaler["spec"]>(
    "The range.",
    {
      scaleTargetRef: target("kind", "name"),
      minReplicas: described("The fewest replicas. Left out, 1.", replicas),
      maxReplicas: integer("The most replicas.", 1),
    },
    {
      required: ["scaleTargetRef", "maxReplicas"],
      unread: "behavior metrics targetCPUUtilizationPercentage",
      rule({ minReplicas = 1, maxReplicas }, context) {
        if (minReplicas > maxReplicas) context.refuse("maxReplicas cannot be below minReplicas.", ["maxReplicas"]);
      },
    },
  ),
);

export const scaledObject = resource(
  "KEDA's way to keep a workload's replicas within a range. check tries both ends.",
  struct<ScaledObject["spec"]>(
    "The range.",
    {
      scaleTargetRef: target("name"),
      minReplicaCount: described("The fewest replicas. Left out, 0.", replicas),
      maxReplicaCount: integer("The most replicas. Left out, 100."),
      idleReplicaCount: integer("0 lets it go down to none while there is no work."),
    },
    {
      required: ["scaleTargetRef"],
      unread: "*",
      rule({ minReplicaCount = 0, maxReplicaCount = 100 }, context) {
        if (minReplicaCount > maxReplicaCount)
          context.refuse(`minReplicaCount cannot be above maxReplicaCount, ${maxReplicaCount}.`, ["minReplicaCount"]);
      },
    },
  ),
);
