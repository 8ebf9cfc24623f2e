// An `apply` step that holds a copy of a workload, for the user to change.

import { inferDaemonSet, inferDeployment, inferReplicaSet, inferStatefulSet } from "../../cluster/controllers/infer.ts";
import { idOf } from "../../model/field.ts";
import { isWorkload, keyOf, ofKind, type Pod } from "../../model/objects.ts";
import type { PodTemplateSpec } from "../../model/pod.ts";
import { provenanceOf } from "../../model/provenance.ts";
import { CONTROLLER_REVISION_HASH, POD_TEMPLATE_HASH } from "../../model/well-known.ts";
import type { Workload } from "../../model/workloads.ts";
import type { CurrentRun, Edit, Refused } from "./edit.ts";
import { addSteps, stepsOf } from "./steps.ts";

const REVISION_LABELS = [POD_TEMPLATE_HASH, CONTROLLER_REVISION_HASH, "pod-template-generation"];

function withoutRevision(pod: Pod): Pod {
  const labels = Object.entries(pod.metadata.labels ?? {}).filter(([key]) => !REVISION_LABELS.includes(key));
  return { ...pod, metadata: { ...pod.metadata, labels: Object.fromEntries(labels) } };
}

function inferred({ manifest, timeline }: CurrentRun, workload: number): Workload | undefined {
  const { kind, namespace, name } = timeline.workloads[workload]!;
  const keys = new Set(timeline.pods.name.filter((_, pod) => timeline.pods.workload[pod] === workload));
  const found = ofKind(manifest.objects, "Pod").filter((pod) => keys.has(keyOf(pod)));
  const [first, ...others] = found.map(withoutRevision);
  if (!first) return undefined;
  const metadata = { name, namespace };
  const pods = [first, ...others] as const;
  if (kind === "StatefulSet") return inferStatefulSet(metadata, pods).object;
  if (kind === "DaemonSet") return inferDaemonSet(metadata, pods).object;
  const definition = inferReplicaSet(metadata, pods);
  if (kind === "Deployment") return inferDeployment(metadata, [{ definition, pods: [...pods] }]).object;
  return kind === "ReplicaSet" ? definition.object : undefined;
}

/** As it stands after the last step. */
function latest(currentRun: CurrentRun, workload: number): Workload | undefined {
  const { kind, namespace, name } = currentRun.timeline.workloads[workload]!;
  const applied = stepsOf(currentRun.manifest.objects).flatMap((step) => ("apply" in step ? step.apply : []));
  const versions = [...currentRun.manifest.objects.filter(isWorkload), ...applied];
  return (
    versions.findLast((object) => idOf(object) === `${kind}/${namespace}/${name}`) ?? inferred(currentRun, workload)
  );
}

/** `app:1` becomes `app:2`. An image whose tag ends in no number gets the tag `2`. */
export function nextImage(image = "example.com/app"): string {
  const [, repository, tag = ""] = /^(.*?)(?::([^:/@]*))?(?:@.*)?$/.exec(image) ?? [];
  return `${repository}:${/\d$/.test(tag) ? tag.replace(/\d+$/, (number) => String(BigInt(number) + 1n)) : 2}`;
}

function withNextImage({ metadata, spec }: PodTemplateSpec): PodTemplateSpec {
  const containers = spec.containers.map((container, index) =>
    index === 0 ? { ...container, image: nextImage(container.image) } : container,
  );
  return { metadata, spec: { ...spec, containers } };
}

/** The copy has the next image, so that it rolls, and the replicas that earlier steps left. */
export function applyCopy(currentRun: CurrentRun, workload: number): Edit | Refused {
  const object = currentRun.timeline.workloads[workload] && latest(currentRun, workload);
  if (!object) return { refusal: "That workload's definition is not known, so there is nothing to copy." };
  const owner = provenanceOf(object).madeBy && object.metadata.ownerReferences?.[0];
  if (owner)
    return {
      refusal: `Its pods come from the ${owner.kind} ${owner.name}. Change that in the text, and add a restart to try the rollout.`,
    };
  const { apiVersion, kind, metadata, spec } = object;
  const hasReplicas = kind !== "DaemonSet" && kind !== "Job";
  const replicas = hasReplicas && { replicas: currentRun.timeline.playedSteps.at(-1)?.desired[workload] };
  const apply = {
    apiVersion,
    kind,
    metadata: { name: metadata.name, namespace: metadata.namespace },
    spec: { ...spec, ...replicas, template: withNextImage(spec.template) },
  } as Workload;
  const said = ["The copy has a new image. Edit the step to change more."];
  return { ...addSteps([{ apply }]), said };
}
