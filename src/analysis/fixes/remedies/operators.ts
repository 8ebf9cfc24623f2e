// An operator puts back what is changed in the objects that it owns, so the edit belongs in its resource.
import { controllerOf } from "../../../cluster/controllers/owners.ts";
import type { Manifest } from "../../../manifest/manifest.ts";
import type { Change } from "../../../manifest/patch.ts";
import { pathOf } from "../../../manifest/text/value.ts";
import { idOf, type ObjectId } from "../../../model/field.ts";
import {
  isWorkload,
  isWorkloadKind,
  type KubeObject,
  namespaceOf,
  type PodDisruptionBudget,
} from "../../../model/objects.ts";
import { plural } from "../../../model/phrase.ts";
import type { OwnerReference } from "../../../model/pod.ts";
import { editableAs, linksTo, provenanceOf } from "../../../model/provenance.ts";
import { doses, type Proposal, type Remedy, set } from "./remedy.ts";

/** Where a resource says what its budgets and its pods are to be, by the kind that they name as their owner. */
const FIELDS = new Map<string, { budget?: string; pods: string }>([
  ["Cluster", { budget: "spec.instances or spec.enablePDB", pods: "spec.affinity, spec.resources or spec.instances" }],
  ["Kafka", { budget: "spec.kafka.template.podDisruptionBudget", pods: "the template.pod of that component" }],
  ["StrimziPodSet", { pods: "its KafkaNodePool's spec.template.pod or spec.resources" }],
  ["Elasticsearch", { budget: "spec.podDisruptionBudget", pods: "spec.nodeSets[].podTemplate" }],
  ["Prometheus", { pods: "spec.affinity, spec.resources or spec.replicas" }],
  ["Alertmanager", { pods: "spec.affinity, spec.resources or spec.replicas" }],
  ["Rollout", { pods: "spec.template" }],
  ["CronJob", { pods: "spec.jobTemplate" }],
]);

type Objects = ReadonlyMap<ObjectId, KubeObject>;

/** Through any of Kubernetes' own controllers in between, as far as they are listed. */
function operatorOwning(object: KubeObject, objects: Objects, depth = 3): OwnerReference | undefined {
  if (object.kind !== "Pod" && object.kind !== "PodDisruptionBudget" && !isWorkload(object)) return undefined;
  const owner = controllerOf(object.metadata);
  if (!owner || !isWorkloadKind(owner.kind)) return owner;
  const above = objects.get(`${owner.kind}/${namespaceOf(object)}/${owner.name}`);
  return above && depth > 0 ? operatorOwning(above, objects, depth - 1) : undefined;
}

interface Barred {
  object: KubeObject;
  owner: OwnerReference;
  change: Change;
}

/** The change that would be put back. One that has a field in a listed resource is written there instead. */
function barredIn({ changes }: Proposal, objects: Objects): Barred | undefined {
  for (const change of changes) {
    const object = "field" in change ? objects.get(change.field.object) : undefined;
    const owner = object && operatorOwning(object, objects);
    if (owner && "field" in change && !editableAs(object, change.field.path)) return { object, owner, change };
  }
  return undefined;
}

function setting(resource: ObjectId, path: string, value: unknown): Change[] {
  return [set({ object: resource, path: pathOf(path) }, value)];
}

function budgetRemedy({ spec }: PodDisruptionBudget, { kind, name }: OwnerReference, resource: ObjectId): Remedy {
  const least = Number(spec?.minAvailable ?? 0);
  if (kind === "Cluster")
    return [
      {
        title: `Set enablePDB of the Cluster ${name} to false`,
        givesUp: "A drain may evict the primary, and the database is down until it is back.",
        changes: setting(resource, "spec.enablePDB", false),
      },
    ];
  if (kind === "Kafka")
    return doses(Math.min(3, least)).map((most) => ({
      title: `Set the podDisruptionBudget of the Kafka ${name} to maxUnavailable ${most}`,
      givesUp: `${plural(most, "node")} may be down at once.`,
      changes: setting(resource, "spec.kafka.template.podDisruptionBudget.maxUnavailable", most),
    }));
  return doses(kind === "Elasticsearch" ? Math.min(3, least) : 0).map((fewer) => ({
    title: `Give the Elasticsearch ${name} a podDisruptionBudget of minAvailable ${least - fewer}`,
    givesUp: "The budget no longer follows the cluster's health, and an eviction may take a role's only node.",
    changes: setting(resource, "spec.podDisruptionBudget.spec", {
      minAvailable: least - fewer,
      selector: spec?.selector,
    }),
  }));
}

/** What the resource offers to the same end, if it is listed. */
function insteadOf({ object, owner, change }: Barred): Remedy {
  const resource = provenanceOf(object).madeBy?.resource;
  if (!resource || !("field" in change)) return [];
  if (object.kind === "PodDisruptionBudget") return budgetRemedy(object, owner, resource);
  const field = linksTo(object, change.field.path).at(-1)?.field;
  if (field?.path.at(-1) !== "podAntiAffinityType") return [];
  const givesUp = "Two instances may share a node or a zone, and fail together.";
  return [
    {
      title: `Set podAntiAffinityType of the Cluster ${owner.name} to preferred`,
      givesUp,
      changes: [set(field, "preferred")],
    },
  ];
}

function byId({ objects }: Manifest): Objects {
  return new Map(objects.map((object) => [idOf(object), object]));
}

export function respectingOperators(remedies: readonly Remedy[], manifest: Manifest): Remedy[] {
  const objects = byId(manifest);
  return remedies.flatMap((remedy) => {
    const barred = remedy.map((proposal) => barredIn(proposal, objects));
    const first = barred.find(Boolean);
    return [remedy.filter((_, index) => !barred[index]), ...(first ? [insteadOf(first)] : [])];
  });
}

/** For the edits that were not tried, since the resource that would take them is not there. */
export function operatorNotes(remedies: readonly Remedy[], manifest: Manifest): string[] {
  const objects = byId(manifest);
  return remedies.flat().flatMap((proposal) => {
    const { object, owner } = barredIn(proposal, objects) ?? {};
    if (!object || !owner || provenanceOf(object).madeBy) return [];
    const isBudget = object.kind === "PodDisruptionBudget";
    const what = isBudget ? `The budget ${object.metadata.name} belongs` : "These pods belong";
    const field = FIELDS.get(owner.kind)?.[isBudget ? "budget" : "pods"];
    return `${what} to the ${owner.kind} ${owner.name}, which would undo an edit. Change ${field ?? "that resource"} instead${field ? ", and add the resource here to have that tried" : ""}.`;
  });
}
