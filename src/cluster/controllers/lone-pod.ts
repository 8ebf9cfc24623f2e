import { fieldOf } from "../../model/field.ts";
import { namespaceOf, type Pod as PodObject } from "../../model/objects.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { Work } from "../state/pods-and-nodes.ts";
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

  *sync(): Work {
    yield* [];
  }
}
