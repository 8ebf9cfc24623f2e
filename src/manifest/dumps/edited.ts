// An object of the text that takes the place of one from the cluster.
import { isWorkload, type KubeObject, makesPods, namespaceOf } from "../../model/objects.ts";
import { listOf } from "../../model/phrase.ts";
import { withProvenance } from "../../model/provenance.ts";
import { containsValue, sameValue } from "../../model/same-value.ts";
import { POD_TEMPLATE_HASH } from "../../model/well-known.ts";
import type { Candidate, LocatedProblem } from "../reading/candidate.ts";
import { type Fields, valueAt } from "../text/value.ts";
import { isFromCluster } from "./dump.ts";
import { strip } from "./strip.ts";

export function isStored(object: KubeObject): boolean {
  return isFromCluster({ value: object as unknown as Fields });
}

/** An import keeps neither of these, nor the fields that scheduling does not read. */
function isWhole(object: KubeObject): boolean {
  return ["uid", "resourceVersion"].some((field) => valueAt(object, ["metadata", field]) !== undefined);
}

/** Whether the value at `path` was changed, as far as what is known of the stored object can tell. */
export function isChanged(stored: KubeObject, edited: KubeObject, ...path: string[]): boolean {
  const [before, after] = [valueAt(stored, path), valueAt(edited, path)];
  const isCopy = isStored(edited) && isWhole(edited) === isWhole(stored);
  if (isCopy) return !sameValue(before, after);
  if (!sameValue(valueAt(strip(stored), path), valueAt(strip(edited), path))) return true;
  return isWhole(stored) && !containsValue(before, after);
}

/** The edited object as the cluster would hold it once it is applied. */
export function overStored(stored: KubeObject, edited: KubeObject): KubeObject {
  if (isWorkload(edited) && isWorkload(stored))
    return withProvenance(edited, { replaces: { stored, rolls: isChanged(stored, edited, "spec", "template") } });
  if (edited.kind === "Node" || edited.kind === "Pod") {
    const parts = [["spec"], ["metadata", "labels"], ["status", "allocatable"]];
    return parts.some((path) => isChanged(stored, edited, ...path)) ? withProvenance(edited, { edited: true }) : edited;
  }
  // A budget's status speaks for the spec that it was worked out from.
  if (edited.kind === "PodDisruptionBudget" && isChanged(stored, edited, "spec"))
    return { ...edited, status: undefined };
  return edited;
}

/** As `Kind/name`: the object itself, or the workload that a pod comes from. */
function workloadShownBy(object: KubeObject): string | undefined {
  if (object.kind !== "Pod") return `${object.kind}/${valueAt(object, ["metadata", "name"])}`;
  const [owner] = object.metadata.ownerReferences ?? [];
  const suffix = `-${object.metadata.labels?.[POD_TEMPLATE_HASH]}`;
  if (owner?.kind === "ReplicaSet" && owner.name.endsWith(suffix))
    return `Deployment/${owner.name.slice(0, -suffix.length)}`;
  return owner && `${owner.kind}/${owner.name}`;
}

/** Deploy tools supply the namespace, so a chart beside its own running release would otherwise run a second time. */
export function missingNamespaces(written: Iterable<Candidate>, stored: () => readonly KubeObject[]): LocatedProblem[] {
  const unplaced = new Map<string | undefined, { candidate: Candidate; namespaces: Set<string> }>();
  for (const candidate of written) {
    const object = candidate.value as unknown as KubeObject;
    if (makesPods(object) && !object.metadata.namespace && !candidate.source.mount && !isStored(object))
      unplaced.set(workloadShownBy(object), { candidate, namespaces: new Set() });
  }
  if (unplaced.size === 0) return [];
  for (const object of stored())
    if (object.kind === "Pod" || makesPods(object))
      unplaced.get(workloadShownBy(object))?.namespaces.add(namespaceOf(object));

  return [...unplaced.values()].flatMap(({ candidate: { source, value }, namespaces }): LocatedProblem[] => {
    const [namespace, ...others] = namespaces;
    if (!namespace || namespaces.has("default")) return [];
    const name = valueAt(value, ["metadata", "name"]);
    const message = `${name} names no namespace, so it runs in default, beside the cluster's own ${name} in ${listOf([...namespaces])}. To replace that one, write its namespace here, or give the command --namespace.`;
    const rewrites = [{ set: ["metadata", "namespace"], value: namespace }];
    const fix = others.length === 0 ? { title: `Write namespace: ${namespace}`, rewrites } : undefined;
    return [
      { source, problem: { severity: "warning", code: "missing-namespace", message, path: ["metadata", "name"], fix } },
    ];
  });
}
