import { fieldOf } from "../../model/field.ts";
import { namespaceOf, type Pod as PodObject } from "../../model/objects.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { ClusterPod, Work } from "../state/pods-and-nodes.ts";
import { Controller } from "./controller.ts";

/** Stands in for the controller that a pod does not have. Nothing replaces such a pod. */
export class LonePod extends Controller {
  constructor(plane: ControlPlane, object: PodObject) {
    super(plane, { kind: "Pod", namespace: namespaceOf(object), name: object.metadata.name, source: fieldOf(object) });
    this.adopt(object, 1);
  }

  desired(): number {
    return 1;
  }

  /** Puts a new pod through admission when its turn comes. */
  admits(pod: ClusterPod): boolean {
    const { cluster, version } = this.plane;
    const { validation } = cluster;
    const { template, source, listed } = pod;
    if (!listed || listed.metadata.creationTimestamp) return true;
    cluster.undo.save(this);
    this.refusal = validation.refusalOf({ template, written: listed.spec, source, owner: this }, version);
    if (this.refusal) cluster.removePod(pod);
    else validation.charge(pod, listed.spec);
    return !this.refusal;
  }

  *sync(): Work {
    yield* [];
  }
}
