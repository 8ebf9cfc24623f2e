// The workloads of a scenario as manifests for a real cluster.

import { idOf, type Path } from "../../model/field.ts";
import { servedVersion } from "../../model/kinds.ts";
import { isWorkload, type KubeObject, kindOf, type Pod } from "../../model/objects.ts";
import { HOSTNAME, PREFERRED } from "../../model/well-known.ts";
import type { Workload } from "../../model/workloads.ts";
import type { Manifest } from "../manifest.ts";
import { annotationToRemove } from "../reading/legacy.ts";
import { annotationPath } from "../reading/object-source.ts";
import { STAND_IN_CONTAINER } from "../schema/pod.ts";
import { renderDocuments } from "../text/render.ts";
import { type Fields, valueAt, withValueAt } from "../text/value.ts";

/** In the order in which they can be applied. */
const SUPPORTING = ["Namespace", "PriorityClass", "RuntimeClass", "Service", "PodDisruptionBudget"] as const;
const BUILT_IN = /^(default|kube-(system|public|node-lease))$/;
const SERVER_SET =
  "uid resourceVersion generation selfLink managedFields creationTimestamp deletionTimestamp ownerReferences";

/** An object under repair. Setting a field to undefined takes it out. */
class Mending {
  object: Fields;

  constructor(object: KubeObject) {
    this.object = { ...object };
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

/** The playground does without the fields that it does not read, and the API server does not. */
function applicable(object: KubeObject): Fields {
  const mending = new Mending(object);
  mending.set(["apiVersion"], servedVersion(kindOf(object), object.apiVersion));
  for (const field of SERVER_SET.split(" ")) mending.set(["metadata", field], undefined);
  for (const path of [["status"], ["spec", "rollbackTo"], ["spec", "templateGeneration"]]) mending.set(path, undefined);
  if (object.kind === "Pod") mendPod(mending, []);
  else if (isWorkload(object)) mendPod(mending, ["spec", "template"]);
  if (object.kind === "Job") mending.supply(["spec", "template", "spec", "restartPolicy"], "Never");
  if (object.kind === "RuntimeClass") mending.supply(["handler"], "runc");
  if (object.kind === "Service" && !mending.get("spec", "ports") && !mending.get("spec", "externalName"))
    mending.set(["spec", "clusterIP"], "None");
  mending.each(["spec", "volumeClaimTemplates"], (claim) => {
    mending.supply([...claim, "spec", "accessModes"], ["ReadWriteOnce"]);
    mending.supply([...claim, "spec", "resources", "requests", "storage"], "1Gi");
  });
  return mending.object;
}

const STRIPPED_WARNING = `# Some of these were imported, and keep only the fields that scheduling reads: no env, args or mounts.
# Copy the rules into your own manifests. Applied as they are, they would replace what is running.
`;

/** The workloads and unplaced pods that are written in the text, after what they rely on. Empty if there are none. */
export function exportWorkloads(manifest: Manifest): string {
  const isWritten = (object: KubeObject): boolean => manifest.isInText(idOf(object));
  const workloads = manifest.objects
    .filter(
      (object): object is Workload | Pod => isWorkload(object) || (object.kind === "Pod" && !object.spec.nodeName),
    )
    .filter((object) => isWritten(object) && !object.metadata.ownerReferences?.length);
  if (workloads.length === 0) return "";
  const supporting = SUPPORTING.flatMap((kind) =>
    manifest.objects.filter((object) => object.kind === kind && isWritten(object)),
  );
  const listed = new Set(manifest.objects.filter(({ kind }) => kind === "Namespace").map(idOf));
  const namespaces = [...new Set(workloads.map(({ metadata }) => metadata.namespace || "default"))]
    .filter((name) => !BUILT_IN.test(name) && !listed.has(`Namespace/${name}`))
    .map((name): KubeObject => ({ apiVersion: "v1", kind: "Namespace", metadata: { name } }));
  const wasStripped = workloads.some(({ metadata }) => metadata.creationTimestamp && !("uid" in metadata));
  return (
    (wasStripped ? STRIPPED_WARNING : "") +
    renderDocuments([...namespaces, ...supporting, ...workloads].map(applicable))
  );
}
