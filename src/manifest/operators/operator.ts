// A kind that makes pods through Kubernetes' own kinds is read as the objects that it amounts to.
import type { SecurityContext, WrittenContainer } from "../../model/admission.ts";
import type { FieldRef, ObjectId } from "../../model/field.ts";
import type { Kind } from "../../model/kinds.ts";
import type { KubeObject, ObjectOf, PodDisruptionBudget, Service } from "../../model/objects.ts";
import type { Affinity, Labels, ObjectMeta, Requirement } from "../../model/pod.ts";
import { type FieldOrigin, type Provenance, withProvenance } from "../../model/provenance.ts";
import type { Resource } from "../../model/resource.ts";
import type { ClaimSpec } from "../../model/storage.ts";
import { REQUIRED } from "../../model/well-known.ts";
import { podSpec } from "../schema/pod.ts";
import { type Schema, type SchemaOf, struct } from "../schema/schema.ts";
import { pathOf } from "../text/value.ts";

/** What an operator can see of the cluster, and say of its resource. */
export interface OperatorContext {
  /** The objects of a kind in the resource's namespace: workloads, resources, budgets or Services. */
  neighbours<K extends Kind>(kind: K): readonly ObjectOf<K>[];
  /** The resource stands as the cluster has it, beside the pods that run there. */
  isRunning: boolean;
  /** For something that bears on the pods and is left out. */
  notModelled(message: string, path: string): void;
}

export interface Operator<Object extends Resource<string> = Resource<string>> {
  /** What is validated, and kept on import. */
  schema: Schema;
  make(resource: Object, context: OperatorContext): KubeObject[];
}

/** For each part of a made object, where the resource says it. Paths are dotted. */
export type Links = Record<string, string | FieldRef | (Omit<FieldOrigin, "at" | "field"> & { to: string | FieldRef })>;

export const POD = "spec.template.spec";

/** The operator works this part out from that field, so no edit of the part can be written there. */
export function following(to: string | FieldRef): Links[string] {
  return { to, isFixed: true };
}

export function fieldAt(resource: Resource<string>, path: string): FieldRef {
  return { object: idOfResource(resource), path: pathOf(path) };
}

/** Also for a kind that only the scenario knows. */
export function idOfResource({ apiVersion, kind, metadata }: Resource<string>): ObjectId {
  const group = apiVersion.split("/")[0];
  const key = group?.includes(".") ? `${kind}.${group}` : kind;
  return `${key}/${metadata.namespace || "default"}/${metadata.name}`;
}

/** The fields that stand under the same names in both. */
export function sameNames(at: string, from: string, names: readonly string[]): Links {
  return Object.fromEntries(names.map((name) => [`${at}.${name}`, `${from}.${name}`]));
}

export function metadataFor({ apiVersion, kind, metadata }: Resource<string>, name: string): ObjectMeta {
  const ownerReferences = [{ apiVersion, kind, name: metadata.name, controller: true }];
  return { name, ...(metadata.namespace && { namespace: metadata.namespace }), ownerReferences };
}

export function made<Made extends KubeObject>(
  resource: Resource<string>,
  object: Made,
  links: Links,
  more: Provenance = {},
): Made {
  const fieldOf = (to: string | FieldRef): FieldRef => (typeof to === "string" ? fieldAt(resource, to) : to);
  const linked = Object.entries(links).map(([at, link]): FieldOrigin => {
    const { to, ...rest } = typeof link === "object" && "to" in link ? link : { to: link };
    return { at: pathOf(at), field: fieldOf(to), ...rest };
  });
  const madeBy = { resource: idOfResource(resource), links: linked.sort((a, b) => a.at.length - b.at.length) };
  return withProvenance(object, { ...more, madeBy });
}

export function budgetFor(
  resource: Resource<string>,
  name: string,
  spec: PodDisruptionBudget["spec"],
  links: Links,
): PodDisruptionBudget {
  const metadata = metadataFor(resource, name);
  return made(resource, { apiVersion: "policy/v1", kind: "PodDisruptionBudget", metadata, spec }, links);
}

/** Pods that no ReplicaSet or StatefulSet owns get their built-in spreading from a Service alone. */
export function serviceFor(resource: Resource<string>, name: string, selector: Labels): Service {
  return made(
    resource,
    { apiVersion: "v1", kind: "Service", metadata: metadataFor(resource, name), spec: { selector } },
    {},
  );
}

export function claimOf(storageClassName: string | undefined, size: string | undefined): ClaimSpec {
  return {
    accessModes: ["ReadWriteOnce"],
    storageClassName,
    ...(size && { resources: { requests: { storage: size } } }),
  };
}

export function pick<Value extends object, Key extends keyof Value>(
  value: Value | undefined,
  keys: readonly Key[],
): Partial<Pick<Value, Key>> {
  return Object.fromEntries(keys.flatMap((key) => (value?.[key] === undefined ? [] : [[key, value[key]]]))) as Partial<
    Pick<Value, Key>
  >;
}

/** The schemas of these fields of a pod's spec. */
export function podFields(names: readonly string[]): Record<string, Schema> {
  return Object.fromEntries(names.map((name) => [name, podSpec.fields.get(name)!]));
}

/** A resource has many more fields than bear on its pods, and gains more with each release. */
export function open(description: string, fields: Record<string, Schema>, ...required: string[]): SchemaOf<"struct"> {
  return struct(description, fields, { required, unread: "*" });
}

/** Operators fill in the containers, so a template of theirs needs none. */
export const partialPodSpec: Schema = { ...podSpec, required: [], rule: undefined };

export const LOCKED_DOWN: SecurityContext = { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } };

/** As a strategic merge does: a written container of the same name adds to the operator's. */
export function mergeContainers(
  own: readonly WrittenContainer[],
  written: readonly WrittenContainer[] = [],
): WrittenContainer[] {
  const merged = own.map((container) => {
    const over = written.find(({ name }) => name === container.name);
    const [requests, limits] = (["requests", "limits"] as const).map((list) => ({
      ...container.resources?.[list],
      ...over?.resources?.[list],
    }));
    const securityContext = { ...container.securityContext, ...over?.securityContext };
    return { ...container, ...over, securityContext, resources: { requests, limits } };
  });
  return [...merged, ...written.filter(({ name }) => !own.some((container) => container.name === name))];
}

export function requiringNodes(affinity: Affinity | undefined, requirement: Requirement): Affinity {
  const nodeSelectorTerms = (affinity?.nodeAffinity?.[REQUIRED]?.nodeSelectorTerms ?? [{}]).map((term) => ({
    ...term,
    matchExpressions: [...(term.matchExpressions ?? []), requirement],
  }));
  return { ...affinity, nodeAffinity: { ...affinity?.nodeAffinity, [REQUIRED]: { nodeSelectorTerms } } };
}
