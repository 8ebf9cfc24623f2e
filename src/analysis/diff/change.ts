// What differs between two sets of manifests, and the scenario that rolls it out.
import { familiesOf } from "../../cluster/controllers/owners.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { type FieldRef, idOf, type ObjectId } from "../../model/field.ts";
import { podsOfKind } from "../../model/kinds.ts";
import { isWorkload, type KubeObject, specOf } from "../../model/objects.ts";
import { sameValue } from "../../model/same-value.ts";
import type { Step } from "../../model/scenario.ts";
import type { Workload } from "../../model/workloads.ts";
import { withSpec } from "../run/rerun.ts";

export interface ManifestChange {
  before: Manifest;
  after: Manifest;
  /** The objects that are new or differ, as they are after it. */
  written: KubeObject[];
  /** As they were before it. Helm and `kubectl apply --prune` delete these from the cluster. */
  removed: KubeObject[];
  /** The workloads among `written` that run already, each with its older self. */
  rolled: Map<Workload, Workload>;
}

/** A manifest whose first steps roll something out. Its fields lead back to the objects as they are written. */
export interface Rollout extends Manifest {
  asWritten(field: FieldRef): FieldRef;
}

export function changeBetween(before: Manifest, after: Manifest): ManifestChange {
  const older = new Map(before.objects.map((object) => [idOf(object), object]));
  const isIn = (manifest: Manifest) => (object: KubeObject) => manifest.isInText(idOf(object));
  const written = after.objects.filter(isIn(after)).filter((object) => !sameValue(object, older.get(idOf(object))));
  const removed = before.objects.filter(isIn(before)).filter((object) => !isIn(after)(object));
  const rolled = written.filter(isWorkload).flatMap((object): [Workload, Workload][] => {
    const old = older.get(idOf(object));
    return old && isWorkload(old) && podsOfKind(object)?.rolls ? [[object, old]] : [];
  });
  return { before, after, written, removed, rolled: new Map(rolled) };
}

function withFirstSteps(manifest: Manifest, objects: readonly KubeObject[], first: readonly Step[]): Rollout {
  function asWritten(field: FieldRef): FieldRef {
    const [, key, index, , ...path] = field.path;
    if (field.object !== "Scenario" || key !== "steps" || typeof index !== "number") return field;
    const step = first[index];
    if (step) return "apply" in step ? { object: idOf(step.apply), path } : field;
    return { ...field, path: field.path.with(2, index - first.length) };
  }
  return {
    ...manifest,
    objects: withSpec(objects, { steps: [...first, ...(specOf(objects).steps ?? [])] }),
    asWritten,
    locate: (field) => manifest.locate(asWritten(field)),
    isWritten: (field) => manifest.isWritten(asWritten(field)),
  };
}

/** Without these objects, and without the listed pods and ReplicaSets that belong to any of `owners`. */
function without(
  objects: readonly KubeObject[],
  gone: ReadonlySet<ObjectId>,
  owners: ReadonlySet<ObjectId>,
): KubeObject[] {
  const families = owners.size > 0 ? familiesOf(objects) : undefined;
  return objects.filter((object) => {
    const { listed, kind, metadata } = families?.of(object) ?? {};
    const owner = metadata && `${kind}/${metadata.namespace}/${metadata.name}`;
    return !gone.has(idOf(object)) && !(owner && owners.has(owner) && object !== listed);
  });
}

/** The old pods run first, since their rules and their room are what a rollout must get past. */
export function rolloutOf({ before, after, written, removed, rolled }: ManifestChange): Rollout {
  const gone = new Set(removed.map(idOf));
  // A kind without a rollout, such as a Job, is made anew.
  const anew = written.filter((object) => isWorkload(object) && !rolled.has(object));
  const existing = new Set(before.objects.map(idOf));
  const replaced = [...removed.filter(isWorkload), ...anew.filter((object) => existing.has(idOf(object)))];
  const staying = without(after.objects, gone, new Set(replaced.map(idOf)));
  const last = new Set(anew);
  const objects = [
    ...staying.filter((object) => !last.has(object)).map((object) => rolled.get(object as Workload) ?? object),
    ...anew,
  ];
  return withFirstSteps(
    after,
    objects,
    [...rolled.keys()].map((apply) => ({ apply })),
  );
}

/** The cluster before the change, with the same workloads merely restarted. What that does too is not the change's doing. */
export function restartOf({ before, rolled }: ManifestChange): Rollout {
  const steps = [...rolled.values()].map((old): Step => {
    const { template } = old.spec;
    const annotations = { ...template.metadata?.annotations, "kubectl.kubernetes.io/restartedAt": "now" };
    // A new image as well, since a listed pod is not held to its template's annotations.
    const containers = template.spec.containers.map((container) => ({
      ...container,
      image: `${container.image}-again`,
    }));
    const restarted = { metadata: { ...template.metadata, annotations }, spec: { ...template.spec, containers } };
    return { apply: { ...old, spec: { ...old.spec, template: restarted } } as Workload };
  });
  return withFirstSteps(before, before.objects, steps);
}

export function unchanged(manifest: Manifest): Rollout {
  return withFirstSteps(manifest, manifest.objects, []);
}
