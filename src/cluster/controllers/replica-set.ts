// Follows pkg/controller/replicaset/replica_set.go.
import type { Pod as PodObject } from "../../model/objects.ts";
import { equalTo, selectorOf } from "../../model/selector.ts";
import type { ReplicaSet, ReplicationController } from "../../model/workloads.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { Work } from "../state/pods-and-nodes.ts";
import { Controller, type Definition, type Revision, recordOf } from "./controller.ts";
import { isCurrent, revisionOf } from "./revision.ts";
import { firstToGo } from "./scale-down.ts";

export type Counted = ReplicaSet | ReplicationController;

/** Keeps a number of pods and never rolls them. */
export class ReplicaSetController extends Controller {
  private object: Counted;
  private revision: Revision;
  private replicas: number;
  /** Pods of lower revisions are to be deleted. */
  private oldestKept = 0;

  constructor(plane: ControlPlane, definition: Definition<Counted>, found: readonly PodObject[]) {
    super(plane, recordOf(definition));
    this.object = definition.object;
    this.revision = revisionOf(definition, 1);
    for (const pod of found) this.adopt(pod, 1, this.asOwner());
    this.replicas = definition.object.spec.replicas ?? (this.activePods().length || 1);
  }

  desired(): number {
    return this.replicas;
  }

  override scale(replicas: number): void {
    this.replicas = replicas;
  }

  /** These kinds have no rollout, so this is what people do instead: delete the pods one by one. */
  override restart(): void {
    this.revision = { ...this.revision, number: this.revision.number + 1 };
    this.oldestKept = this.revision.number;
  }

  override apply(definition: Definition<Counted>): void {
    const { object } = definition;
    this.object = object;
    this.replicas = object.spec.replicas ?? this.replicas;
    if (!isCurrent(definition, this.revision, this.plane.admission))
      this.revision = revisionOf(definition, this.revision.number + 1);
  }

  *sync(): Work {
    const { cluster } = this.plane;
    const active = this.activePods();
    for (const pod of firstToGo(active, active.length - this.replicas, cluster)) cluster.deletePod(pod, "scaled-down");
    this.refusal = undefined;
    for (let count = active.length; count < this.replicas && !this.refusal; count++) yield this.create();
    for (const pod of this.activePods().filter(({ revision }) => revision < this.oldestKept)) {
      if (pod.gone || this.refusal) continue;
      cluster.deletePod(pod, "replaced");
      yield this.create();
    }
  }

  private create(): void {
    const { revision } = this;
    revision.compiled ??= this.compile(revision.template, revision.podSpec, this.asOwner());
    this.spawn(revision.compiled, revision);
  }

  /** Default spreading knows these two kinds only. */
  private asOwner(): PodTemplate["owner"] {
    const { object, record } = this;
    if (object.kind !== record.kind) return undefined;
    if (object.kind === "ReplicaSet") return { kind: object.kind, selector: selectorOf(object.spec.selector) };
    const written = equalTo(object.spec.selector);
    return {
      kind: object.kind,
      selector: written.length > 0 ? written : equalTo(object.spec.template.metadata?.labels),
    };
  }
}
