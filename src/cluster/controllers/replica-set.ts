import type { Pod as PodObject } from "../../model/objects.ts";
import type { Labels } from "../../model/pod.ts";
import { equalTo, selectorOf } from "../../model/selector.ts";
import type { Job, ReplicaSet, ReplicationController } from "../../model/workloads.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { Work } from "../state/pods-and-nodes.ts";
import { Controller, type Definition, type Revision, recordOf } from "./controller.ts";
import { isCurrent, revisionOf, withLabels } from "./revision.ts";
import { firstToGo } from "./scale-down.ts";

export type Counted = ReplicaSet | ReplicationController | Job;

/** A Job's pods are taken to run for the whole scenario. */
function parallelismOf({ spec, status }: Job, succeededPods: number): number {
  const { parallelism = 1, completions, suspend } = spec;
  const succeeded = Math.max(status?.succeeded ?? 0, succeededPods);
  const ended = status?.conditions?.some(
    ({ type, status }) => (type === "Complete" || type === "Failed") && status === "True",
  );
  if (suspend || ended) return 0;
  if (completions === undefined) return succeeded > 0 ? 0 : parallelism;
  return Math.max(0, Math.min(parallelism, completions - succeeded));
}

/** Keeps a number of pods and never rolls them: ReplicaSets, ReplicationControllers, Jobs and owners of unknown kinds. */
export class ReplicaSetController extends Controller {
  private object: Counted;
  private revision: Revision;
  private replicas: number;
  /** Pods of lower revisions are to be deleted. */
  private oldestKept = 0;

  constructor(
    plane: ControlPlane,
    definition: Definition<Counted>,
    found: { kind: string; pods: PodObject[]; succeeded: number },
  ) {
    super(plane, recordOf(definition, found.kind));
    const { object } = definition;
    this.object = object;
    this.revision = revisionOf(definition, 1);
    for (const pod of found.pods) this.adopt(pod, 1, this.asOwner());
    const running = this.activePods().length;
    this.replicas =
      object.kind === "Job"
        ? Math.max(running, parallelismOf(object, found.succeeded))
        : (object.spec.replicas ?? (running || 1));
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
    this.replicas = object.kind === "Job" ? parallelismOf(object, 0) : (object.spec.replicas ?? this.replicas);
    if (!isCurrent(definition, this.revision, this.plane.admission))
      this.revision = revisionOf(definition, this.revision.number + 1);
  }

  *sync(): Work {
    const { cluster } = this.plane;
    const active = this.activePods();
    for (const pod of firstToGo(active, active.length - this.replicas, [], cluster))
      cluster.deletePod(pod, "scaled-down");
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
    revision.compiled ??= this.compile(
      withLabels(revision.template, this.addedLabels()),
      revision.podSpec,
      this.asOwner(),
    );
    this.spawn(revision.compiled, revision);
  }

  private addedLabels(): Labels {
    const { kind, name } = this.record;
    return kind === "Job" ? { "job-name": name, "batch.kubernetes.io/job-name": name } : {};
  }

  /** Default spreading knows these two kinds only. */
  private asOwner(): PodTemplate["owner"] {
    const { object, record } = this;
    if (object.kind === "Job" || object.kind !== record.kind) return undefined;
    if (object.kind === "ReplicaSet") return { kind: object.kind, selector: selectorOf(object.spec.selector) };
    const written = equalTo(object.spec.selector);
    return {
      kind: object.kind,
      selector: written.length > 0 ? written : equalTo(object.spec.template.metadata?.labels),
    };
  }
}
