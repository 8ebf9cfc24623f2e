// Works out which controller each listed pod and ReplicaSet belongs to.
import { ensure } from "../../model/collections.ts";
import { declaredRow, groupOf, keyOfKind, type PodsRow, podsOfKind } from "../../model/kinds.ts";
import {
  isWorkload,
  isWorkloadKind,
  type KubeObject,
  namespaceOf,
  type Pod as PodObject,
  specOf,
} from "../../model/objects.ts";
import type { ObjectMeta, OwnerReference } from "../../model/pod.ts";
import { ownerKindOf } from "../../model/provenance.ts";
import { POD_TEMPLATE_HASH, ROLLOUT_HASH } from "../../model/well-known.ts";
import type { ReplicaSet, Workload } from "../../model/workloads.ts";

/** A workload, listed or only named, with what the text lists of it. */
export interface Family {
  /** As its pods name it. */
  kind: string;
  /** How that kind makes pods, if it is known. */
  row?: PodsRow;
  metadata: ObjectMeta;
  listed?: Workload;
  pods: PodObject[];
  succeeded: number;
  /** A Deployment's ReplicaSets. */
  children: Family[];
  parent?: Family;
}

export function controllerOf({ ownerReferences = [] }: ObjectMeta): OwnerReference | undefined {
  // People who write a pod by hand often leave out `controller: true`.
  const owner =
    ownerReferences.find(({ controller }) => controller) ??
    ownerReferences.find(({ kind, controller }) => controller === undefined && isWorkloadKind(kind));
  return owner?.kind === "Node" ? undefined : owner;
}

export function isFinished({ metadata, spec, status }: PodObject): boolean {
  return (
    status?.phase === "Succeeded" ||
    status?.phase === "Failed" ||
    (!spec.nodeName && metadata.deletionTimestamp !== undefined)
  );
}

function idOf(kind: string, namespace: string, name: string): string {
  return `${kind}/${namespace}/${name}`;
}

const ROLLOUT = { apiVersion: "argoproj.io/v1alpha1", kind: "Rollout" };

/** A ReplicaSet that is not listed is a Deployment's, or a Rollout's, if its name is that one's and a hash. */
function ownerOfSet(
  { listed, metadata, pods }: Family,
  families: ReadonlyMap<string, Family>,
): OwnerReference | undefined {
  if (listed) return controllerOf(listed.metadata);
  const [, name, hash = ""] = /^(.+)-([^-]+)$/.exec(metadata.name) ?? [];
  if (!name) return undefined;
  const { [POD_TEMPLATE_HASH]: label, [ROLLOUT_HASH]: ofRollout } = pods[0]?.metadata.labels ?? {};
  if (ofRollout === hash) return { ...ROLLOUT, name };
  const isHash = label === undefined ? /^[bcdfghjklmnpqrstvwxz2-9]{8,10}$/.test(hash) : label === hash;
  const isOwned = isHash || families.get(idOf("Deployment", namespaceOf({ metadata }), name))?.listed;
  return isOwned ? { kind: "Deployment", name } : undefined;
}

export interface Families {
  /** The family that an object belongs to, at the top; undefined for a lone or finished pod. */
  of(object: KubeObject): Family | undefined;
}

export function familiesOf(objects: readonly KubeObject[]): Families {
  const families = new Map<string, Family>();
  const byObject = new Map<KubeObject, Family>();
  const familyOf = (kind: string, namespace: string, name: string): Family =>
    ensure(families, idOf(kind, namespace, name), () => ({
      kind,
      metadata: { namespace, name },
      pods: [],
      succeeded: 0,
      children: [],
    }));

  const declared = specOf(objects).kinds ?? [];
  function rowOf(owner: OwnerReference): PodsRow | undefined {
    const group = groupOf(owner.apiVersion ?? "");
    const declaration = declared.findLast(
      ({ kind, apiVersion }) => kind === owner.kind && groupOf(apiVersion) === group,
    );
    return declaration ? declaredRow(declaration) : podsOfKind({ kind: keyOfKind(owner) });
  }

  for (const object of objects) {
    if (isWorkload(object)) {
      const family = familyOf(ownerKindOf(object), namespaceOf(object), object.metadata.name);
      family.listed = object;
      byObject.set(object, family);
    }
    if (object.kind !== "Pod") continue;
    const owner = controllerOf(object.metadata);
    if (!owner) continue;
    const family = familyOf(owner.kind, namespaceOf(object), owner.name);
    family.row ??= rowOf(owner);
    if (object.status?.phase === "Succeeded") family.succeeded++;
    if (isFinished(object)) continue;
    family.pods.push(object);
    byObject.set(object, family);
  }

  for (const family of [...families.values()]) {
    const isSet = family.kind === "ReplicaSet" && (family.listed || family.pods.length > 0);
    const owner = isSet ? ownerOfSet(family, families) : undefined;
    const row = owner && rowOf(owner);
    if (!owner || row?.like !== "Deployment") continue;
    family.parent = familyOf(owner.kind, namespaceOf(family), owner.name);
    family.parent.row = row;
    family.parent.children.push(family);
  }
  return {
    of(object) {
      const family = byObject.get(object);
      return family?.parent ?? family;
    },
  };
}

export function listedReplicaSet({ listed }: Family): ReplicaSet | undefined {
  return listed?.kind === "ReplicaSet" ? listed : undefined;
}
