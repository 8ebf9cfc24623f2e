// Puts what each operator would make after its resource, unless the cluster has it already.
import { groupBy } from "../../model/collections.ts";
import { type FieldRef, idOf, type ObjectId } from "../../model/field.ts";
import { isResourceKind, type Kind } from "../../model/kinds.ts";
import { isWorkload, type KubeObject, kindOf, makesPods, namespaceOf, type ObjectOf } from "../../model/objects.ts";
import { provenanceOf, withProvenance } from "../../model/provenance.ts";
import type { Resource } from "../../model/resource.ts";
import { sameValue } from "../../model/same-value.ts";
import { isChanged, isStored } from "../dumps/edited.ts";
import { strip } from "../dumps/strip.ts";
import { valueAt } from "../text/value.ts";
import { fieldAt, idOfResource, type Operator } from "./operator.ts";
import { OPERATORS } from "./operators.ts";

export interface Managed {
  resource: Resource<string>;
  operator: Operator;
}

export interface Expanded {
  objects: KubeObject[];
  /** Those that an operator makes, listed or not. */
  made: Map<ObjectId, KubeObject>;
  notModelled: { message: string; field: FieldRef }[];
}

export function resourcesAmong(objects: readonly KubeObject[]): Managed[] {
  return objects.flatMap((object) => {
    const kind = kindOf(object);
    return isResourceKind(kind) ? { resource: object as Resource<string>, operator: OPERATORS[kind] } : [];
  });
}

function mayConcernOperators(object: KubeObject): boolean {
  return object.kind === "Service" || object.kind === "PodDisruptionBudget" || makesPods(object);
}

function makeAll(
  managed: readonly Managed[],
  objects: readonly KubeObject[],
  isRunning: (resource: Resource<string>) => boolean,
  notModelled: Expanded["notModelled"] = [],
): Map<ObjectId, KubeObject[]> {
  const groups = groupBy(
    objects,
    (object) => `${kindOf(object)} ${valueAt(object, ["metadata", "namespace"]) || "default"}`,
  );
  const entries = managed.map(({ resource, operator }): [ObjectId, KubeObject[]] => [
    idOfResource(resource),
    operator.make(resource, {
      neighbours: <K extends Kind>(kind: K) => (groups.get(`${kind} ${namespaceOf(resource)}`) ?? []) as ObjectOf<K>[],
      isRunning: isRunning(resource),
      notModelled: (message, path) => void notModelled.push({ message, field: fieldAt(resource, path) }),
    }),
  ]);
  return new Map(entries);
}

function asFound(object: KubeObject): KubeObject {
  return withProvenance(object, { isAsFound: true });
}

/** A made object against what the cluster's own version of its resource makes, and against its listed self. */
function reconciled(object: KubeObject, before: KubeObject | undefined, listed: KubeObject | undefined): KubeObject {
  if (before && sameValue(strip(before), strip(object)))
    return listed ? withProvenance(listed, { madeBy: provenanceOf(object).madeBy, isListed: true }) : asFound(object);
  if (!before || !isWorkload(before) || !isWorkload(object)) return object;
  const rolls = !sameValue(strip(before).spec.template, strip(object).spec.template);
  return withProvenance(object, { replaces: { stored: withProvenance(before, { isAsFound: true }), rolls } });
}

/** `replaced` holds the cluster's own version of each object that the text has edited. */
export function expand(
  objects: KubeObject[],
  declared: readonly Managed[],
  replaced: ReadonlyMap<ObjectId, KubeObject>,
): Expanded {
  const managed = [...resourcesAmong(objects), ...declared];
  const expanded: Expanded = { objects, made: new Map(), notModelled: [] };

  // The text is read again at every key, and nearly all of a dump is pods.
  const ids = new Map(objects.filter(mayConcernOperators).map((object) => [object, idOf(object)]));
  const others = [...ids.keys()];
  const stored = [...ids].map(([object, id]) => replaced.get(id) ?? object).filter(isStored);
  const hasPods = objects.some((object) => object.kind === "Pod" && isStored(object));
  const hasBudgets = stored.some(({ kind }) => kind === "PodDisruptionBudget");
  const isUntouched = (resource: Resource<string>): boolean => {
    const [object, earlier] = [resource as KubeObject, replaced.get(idOfResource(resource))];
    return earlier ? !isChanged(earlier, object, "spec") : isStored(object);
  };
  const now = makeAll(managed, others, (resource) => hasPods && isUntouched(resource), expanded.notModelled);
  const found = [...resourcesAmong(stored), ...declared.filter(({ resource }) => isUntouched(resource))];
  const before = new Map(
    [...makeAll(found, stored, () => hasPods).values()].flat().map((object) => [idOf(object), object]),
  );

  const listed = new Map([...ids].map(([object, id]) => [id, object]));
  const added = new Map<ObjectId, KubeObject[]>();
  for (const [resource, all] of now) {
    const fresh = all.flatMap((one) => {
      const id = idOf(one);
      const object = provenanceOf(one).madeBy ? reconciled(one, before.get(id), listed.get(id)) : one;
      // A dump that lists budgets and not this one shows that the operator is set up to make none, or others.
      if (object.kind === "PodDisruptionBudget" && provenanceOf(object).isAsFound && hasBudgets) return [];
      expanded.made.set(id, object);
      return listed.has(id) ? [] : object;
    });
    added.set(resource, fresh);
  }

  const edited = new Set(managed.flatMap(({ resource }) => (isUntouched(resource) ? [] : idOfResource(resource))));
  const isWithdrawn = (object: KubeObject): boolean =>
    object.kind === "PodDisruptionBudget" &&
    (object.metadata.ownerReferences ?? []).some(({ apiVersion = "", kind, name }) =>
      edited.has(idOfResource({ apiVersion, kind, metadata: { name, namespace: object.metadata.namespace } })),
    );
  expanded.objects = [
    ...objects.flatMap((object) => {
      const id = ids.get(object);
      if (id === undefined) return object;
      return expanded.made.get(id) ?? (isWithdrawn(object) ? [] : [object, ...(added.get(id) ?? [])]);
    }),
    ...declared.flatMap(({ resource }) => added.get(idOfResource(resource)) ?? []),
  ];
  return expanded;
}
