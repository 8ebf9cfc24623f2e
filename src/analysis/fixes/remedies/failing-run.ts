import type { ClusterState, PodState } from "../../../cluster/results/cluster-state.ts";
import type { Simulation } from "../../../cluster/results/simulation.ts";
import type { Manifest } from "../../../manifest/manifest.ts";
import { valueAt } from "../../../manifest/text/value.ts";
import { type FieldRef, idOf, type ObjectId, within } from "../../../model/field.ts";
import { type KubeObject, keyOf, namespaceOf, type Pod } from "../../../model/objects.ts";
import { listOf, shortName } from "../../../model/phrase.ts";
import type { Workload } from "../../../model/workloads.ts";
import type { WrittenTemplate } from "../../rules/templates.ts";

/** A run at the point where it shows a trouble, and the way from its pods back to what can be edited. */
export class FailingRun {
  readonly manifest: Manifest;
  readonly simulation: Simulation;
  readonly position: number | undefined;
  readonly clusterState: ClusterState;
  private readonly objects: ReadonlyMap<ObjectId, KubeObject>;

  /** Without a position, the end of the run. */
  constructor(manifest: Manifest, simulation: Simulation, position?: number) {
    this.manifest = manifest;
    this.simulation = simulation;
    this.position = position;
    this.clusterState = simulation.clusterState(position);
    this.objects = new Map(manifest.objects.map((object) => [idOf(object), object]));
  }

  objectAt({ object }: FieldRef): KubeObject | undefined {
    return this.objects.get(object);
  }

  valueAt(field: FieldRef): unknown {
    return valueAt(this.objectAt(field), field.path);
  }

  pod(key: string | undefined): PodState | undefined {
    return this.clusterState.pods.findLast((pod) => pod.key === key);
  }

  /** A listed replica is changed through its workload, if that is listed too. */
  templateOf({ source, workload }: Pick<PodState, "source" | "workload">): WrittenTemplate | undefined {
    const record = this.simulation.timeline().workloads[workload]!;
    const inStep = source.object === "Scenario" ? { ...source, path: source.path.slice(0, -3) } : undefined;
    const ownerField = inStep ?? record.source ?? { object: source.object, path: [] };
    const owner = this.valueAt(ownerField) as Workload | Pod | undefined;
    if (!owner) return undefined;
    const { metadata, spec } = owner.kind === "Pod" ? owner : owner.spec.template;
    const specField = within(ownerField, ...(owner.kind === "Pod" ? ["spec"] : ["spec", "template", "spec"]));
    return { owner, ownerField, namespace: namespaceOf(owner), labels: metadata?.labels ?? {}, spec, specField };
  }
}

export function nameOf({ owner }: WrittenTemplate): string {
  return shortName(keyOf(owner));
}

export function namesOf(templates: readonly WrittenTemplate[]): string {
  return listOf([...new Set(templates.map(nameOf))].sort(), 3);
}

/** The same text for the same field. */
export function addressOf({ object, path }: FieldRef): string {
  return `${object} ${path.join(" ")}`;
}
