// What a scenario would apply, as manifests for a real cluster.

import { idOf, type Path } from "../../model/field.ts";
import { KINDS, servedVersion } from "../../model/kinds.ts";
import { isWorkload, type KubeObject, kindOf, makesPods, specOf } from "../../model/objects.ts";
import { HOSTNAME, PREFERRED } from "../../model/well-known.ts";
import type { Manifest } from "../manifest.ts";
import { gather } from "../reading/gather.ts";
import { annotationToRemove } from "../reading/legacy.ts";
import { annotationPath } from "../reading/object-source.ts";
import { STAND_IN_CONTAINER } from "../schema/pod.ts";
import { parseDocuments } from "../text/documents.ts";
import { renderDocuments } from "../text/render.ts";
import { type Fields, isFields, pathOf, valueAt, withValueAt } from "../text/value.ts";

/** A cluster makes these itself. */
const REPORTED = /^(?:Node|NodeClaim|CSINode|CSIStorageCapacity)$/;
/** The mappings in a PersistentVolume's spec. Any other is its source. */
const NOT_A_SOURCE = /^(?:capacity|claimRef|nodeAffinity)$/;
const BUILT_IN = /^(default|kube-(system|public|node-lease))$/;
const SERVER_SET =
  "uid resourceVersion generation selfLink managedFields creationTimestamp deletionTimestamp ownerReferences";

/** An object under repair. Setting a field to undefined takes it out. */
class Mending {
  object: Fields;

  /** It starts without what an API server sets. */
  constructor(object: object) {
    this.object = { ...object };
    for (const field of SERVER_SET.split(" ")) this.set(["metadata", field], undefined);
    this.set(["status"], undefined);
  }

  get(...path: Path): unknown {
    return valueAt(this.object, path);
  }

  set(path: Path, value: unknown): void {
    if (value !== undefined || this.get(...path) !== undefined)
      this.object = withValueAt(this.object, path, value) as Fields;
  }

  supply(path: Path, value: unknown): void {
    if (!this.get(...path)) this.set(path, value);
  }

  each(path: Path, mend: (item: Path) => void): void {
    const items = this.get(...path);
    if (Array.isArray(items)) for (const index of items.keys()) mend([...path, index]);
  }
}

function mendPod(mending: Mending, pod: Path): void {
  const spec = [...pod, "spec"];
  if (mending.get(...annotationPath(pod)) !== undefined)
    mending.set(annotationToRemove(mending.object, pod), undefined);
  // Admission works these out from the pod's classes, and refuses a pod that brings its own.
  for (const field of ["priority", "preemptionPolicy", "overhead"]) mending.set([...spec, field], undefined);
  for (const list of ["containers", "initContainers"])
    mending.each([...spec, list], (container) => mending.supply([...container, "image"], STAND_IN_CONTAINER.image));
  mending.each([...spec, "affinity", "podAntiAffinity", PREFERRED], (term) =>
    mending.supply([...term, "podAffinityTerm", "topologyKey"], HOSTNAME),
  );
  mending.each([...spec, "volumes"], (volume) => {
    if (mending.get(...volume, "hostPath")) mending.supply([...volume, "hostPath", "path"], "/tmp");
  });
}

function mendClaim(mending: Mending, claim: Path): void {
  mending.supply([...claim, "spec", "accessModes"], ["ReadWriteOnce"]);
  mending.supply([...claim, "spec", "resources", "requests", "storage"], "1Gi");
}

/** The playground does without the fields that it does not read, and the API server does not. */
function applicable(object: KubeObject): Fields {
  const mending = new Mending(object);
  mending.set(["apiVersion"], servedVersion(kindOf(object), object.apiVersion));
  for (const field of ["rollbackTo", "templateGeneration"]) mending.set(["spec", field], undefined);
  if (object.kind === "Pod") mendPod(mending, []);
  else if (isWorkload(object)) mendPod(mending, ["spec", "template"]);
  const { like, template } = KINDS[kindOf(object)].pods ?? {};
  if (like === "Job" && template) mending.supply([...pathOf(template), "spec", "restartPolicy"], "Never");
  if (object.kind === "CronJob") mending.supply(["spec", "schedule"], "@daily");
  if (object.kind === "RuntimeClass") mending.supply(["handler"], "runc");
  if (object.kind === "Service" && !mending.get("spec", "ports") && !mending.get("spec", "externalName"))
    mending.set(["spec", "clusterIP"], "None");
  if (object.kind === "PersistentVolumeClaim") mendClaim(mending, []);
  mending.each(["spec", "volumeClaimTemplates"], (claim) => mendClaim(mending, claim));
  return mending.object;
}

const STRIPPED_WARNING = `# Some of these were imported, and keep only the fields that scheduling reads: no env, args or mounts.
# Copy the rules into your own manifests. Applied as they are, they would replace what is running.
`;

/** As against what only sets the scene here: nodes, running pods, our own kinds, and storage with nothing behind it. */
function isForCluster(object: KubeObject): boolean {
  if (!KINDS[kindOf(object)].plural || REPORTED.test(object.kind)) return false;
  if (valueAt(object, ["metadata", "ownerReferences", 0])) return false;
  if (object.kind === "PersistentVolume")
    return Object.entries(object.spec ?? {}).some(([key, value]) => isFields(value) && !NOT_A_SOURCE.test(key));
  if (object.kind === "StorageClass") return Boolean(valueAt(object, ["provisioner"]));
  return object.kind !== "Pod" || !object.spec.nodeName;
}

/** The objects of kinds that are not read, as they are written. */
function passedOver({ text, objects }: Manifest): Fields[] {
  const { namespace } = specOf(objects);
  const { foreign, declared } = gather(parseDocuments(text).documents);
  return [...foreign, ...declared].map(({ value }) => {
    const mending = new Mending(value);
    // kubectl ignores it on a kind that has none.
    if (namespace) mending.supply(["metadata", "namespace"], namespace);
    return mending.object;
  });
}

/** All that is written in the text for a cluster, with the workloads after what they rely on. Empty if there is nothing. */
export function exportWorkloads(manifest: Manifest): string {
  const written = manifest.objects.filter((object) => manifest.isInText(idOf(object)) && isForCluster(object));
  const rankOf = (object: KubeObject): number => Number(makesPods(object) || object.kind === "Pod");
  const ranked = (rank: number): Fields[] =>
    written.filter((object) => object.kind !== "Namespace" && rankOf(object) === rank).map(applicable);
  const objects = [...ranked(0), ...passedOver(manifest), ...ranked(1)];
  const listed = new Set(manifest.objects.filter(({ kind }) => kind === "Namespace").map(idOf));
  const implied = [...new Set(objects.map((object) => String(valueAt(object, ["metadata", "namespace"]) || "default")))]
    .filter((name) => !BUILT_IN.test(name) && !listed.has(`Namespace/${name}`))
    .map((name): KubeObject => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } }));
  const namespaces = [...implied, ...written.filter(({ kind }) => kind === "Namespace")].map(applicable);
  const wasStripped = written.some(
    (object) => valueAt(object, ["metadata", "creationTimestamp"]) && !valueAt(object, ["metadata", "uid"]),
  );
  return (wasStripped ? STRIPPED_WARNING : "") + renderDocuments([...namespaces, ...objects]);
}
