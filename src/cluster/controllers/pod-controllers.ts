import { provenanceOf } from "../../model/provenance.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { Controller, Definition } from "./controller.ts";
import { DaemonSetController } from "./daemon-set.ts";
import { JobController } from "./job.ts";
import type { Family } from "./owners.ts";
import { PodSetController } from "./pod-set.ts";
import { ReplicaSetController } from "./replica-set.ts";
import { StatefulSetController } from "./stateful-set.ts";

/** For a workload that owns its pods itself, as all but a Deployment do. */
export function createPodController(
  plane: ControlPlane,
  definition: Definition & { object: Exclude<Definition["object"], { kind: "Deployment" }> },
  found?: Pick<Family, "pods" | "succeeded">,
): Controller {
  const { object } = definition;
  const { pods = [], succeeded = 0 } = found ?? {};
  switch (object.kind) {
    case "StatefulSet": {
      const { podSet } = provenanceOf(object);
      if (podSet) return new PodSetController(plane, { ...definition, object }, podSet, pods);
      return new StatefulSetController(plane, { ...definition, object }, pods);
    }
    case "DaemonSet":
      return new DaemonSetController(plane, { ...definition, object }, pods);
    case "Job":
      return new JobController(plane, { ...definition, object }, pods, definition.source ? succeeded : 0);
    default:
      return new ReplicaSetController(plane, { ...definition, object }, pods);
  }
}
