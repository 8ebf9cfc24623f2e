import { ensure } from "../../model/collections.ts";
import type { Pod as PodObject } from "../../model/objects.ts";
import type { PodTemplateSpec } from "../../model/pod.ts";
import { CONTROLLER_REVISION_HASH } from "../../model/well-known.ts";
import type { DaemonSet, StatefulSet } from "../../model/workloads.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";
import { Controller, type Definition, type Revision, recordOf } from "./controller.ts";
import { describes, isCurrent, revisionOf } from "./revision.ts";

function hashOf({ metadata }: PodObject): string {
  return metadata.labels?.[CONTROLLER_REVISION_HASH] ?? "";
}

/** A controller that replaces its own pods when its template changes, without ReplicaSets in between. */
export abstract class RevisedController<Object extends StatefulSet | DaemonSet> extends Controller {
  protected definition: Definition<Object>;
  protected latest: Revision;
  private readonly upToDate = this.plane.cluster.undo.skip(new Map<string, boolean>());

  /** `templateOf` gives what a listed pod's template must have been. */
  constructor(
    plane: ControlPlane,
    definition: Definition<Object>,
    found: readonly PodObject[],
    templateOf: (pod: PodObject) => PodTemplateSpec,
  ) {
    super(plane, recordOf(definition));
    this.definition = definition;
    for (const pod of found)
      ensure(
        this.upToDate,
        hashOf(pod),
        () => !definition.source || describes(definition, templateOf(pod), plane.admission),
      );
    this.rolling = [...this.upToDate.values()].includes(false);
    this.latest = revisionOf(definition, this.rolling ? 2 : 1);
    this.latest.hash = [...this.upToDate].findLast(([, current]) => current)?.[0] || this.latest.hash;
  }

  override restart(): void {
    this.latest = revisionOf(this.definition, this.latest.number + 1);
    this.rolling = true;
  }

  override apply(definition: Definition<Object>): void {
    this.definition = definition;
    if (!isCurrent(definition, this.latest, this.plane.admission)) this.restart();
  }

  protected revisionOfListed(pod: PodObject): number {
    return this.upToDate.get(hashOf(pod)) ? this.latest.number : 1;
  }

  protected isOutdated({ revision }: ClusterPod): boolean {
    return revision !== this.latest.number;
  }

  protected updatesOnDelete(): boolean {
    return this.definition.object.spec.updateStrategy?.type === "OnDelete";
  }
}
