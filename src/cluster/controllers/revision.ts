import { ensure } from "../../model/collections.ts";
import { hashText } from "../../model/hash.ts";
import type { Container, Labels, PodTemplateSpec } from "../../model/pod.ts";
import { provenanceOf } from "../../model/provenance.ts";
import { amountsOf } from "../../model/quantity.ts";
import { sameValue } from "../../model/same-value.ts";
import { equalTo, matches } from "../../model/selector.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import { keyOfSelector } from "../../scheduler/query.ts";
import type { Admission } from "../admission/admission.ts";
import type { Definition, Revision } from "./controller.ts";

/** By revision number. */
const hashes = new WeakMap<PodTemplateSpec, string[]>();

export function revisionOf({ object, source, podSpec }: Definition, number: number): Revision {
  const { template } = object.spec;
  const known = ensure(hashes, template, (): string[] => []);
  known[number] ??= (hashText(`${number} ${JSON.stringify(template)}`) >>> 0).toString(36);
  const hash = known[number];
  return { number, template, podSpec, hash, written: source !== undefined };
}

export function withLabels({ metadata, spec }: PodTemplateSpec, labels: Labels): PodTemplateSpec {
  return {
    metadata: { annotations: metadata?.annotations, labels: Object.assign({}, metadata?.labels, labels) },
    spec,
  };
}

/** The same text whatever the order of the keys, and without what is empty. */
function canonical(value: unknown): string {
  if (typeof value !== "object" || value === null) return value === undefined || value === "" ? "" : String(value);
  const entries = Object.entries(value).map(([key, inner]) => [key, canonical(inner)]);
  return entries
    .filter(([, inner]) => inner)
    .map(([key, inner]) => `${key}(${inner})`)
    .sort()
    .join();
}

function rulesOf({ spec, affinityTerms, spreadConstraints }: PodTemplate): string {
  return canonical([
    spec.nodeSelector,
    spec.affinity?.nodeAffinity,
    affinityTerms.map(({ key }) => key),
    spreadConstraints.map(({ selector, query, path, ...settings }) => [keyOfSelector(selector), settings]),
  ]);
}

function hasContainer(found: readonly Container[], wanted: Container, comparesImages: boolean): boolean {
  const match = found.find(({ name }) => name === wanted.name);
  if (!match || (comparesImages && wanted.image !== undefined && match.image !== wanted.image)) return false;
  const requests = amountsOf(match.resources?.requests);
  return [...amountsOf(wanted.resources?.requests)].every(([resource, amount]) => requests.get(resource) === amount);
}

/**
 * Whether something found in the cluster was made from the workload's template, as far as scheduling and images tell.
 * What defaults and webhooks add to a pod (labels, sidecars, tolerations) makes no difference.
 */
export function describes(definition: Definition, found: PodTemplateSpec, admission: Admission): boolean {
  const { replaces, isAsFound } = provenanceOf(definition.object);
  if (isAsFound) return true;
  // Pods cannot show what an edit took away, but the cluster's own version of the workload can.
  if (replaces) return !replaces.rolls && describes({ ...definition, object: replaces.stored }, found, admission);
  const { object, podSpec: source } = definition;
  const { template } = object.spec;
  if (!matches(equalTo(template.metadata?.labels), found.metadata?.labels ?? {})) return false;
  const { metadata } = found;
  const admit = ({ spec }: PodTemplateSpec): PodTemplate =>
    admission.admit({ namespace: "default", metadata, spec, source }, true);
  const [wanted, actual] = [admit(template), admit(found)];
  // Webhooks rewrite images, so only a workload that did not come from the cluster is held to them.
  const comparesImages = object.metadata.creationTimestamp === undefined;
  const tolerated = new Set(actual.spec.tolerations?.map(({ key, value, effect }) => canonical([key, value, effect])));
  return (
    rulesOf(wanted) === rulesOf(actual) &&
    (!wanted.spec.priorityClassName || wanted.spec.priorityClassName === actual.spec.priorityClassName) &&
    (template.spec.tolerations ?? []).every(({ key, value, effect }) =>
      tolerated.has(canonical([key, value, effect])),
    ) &&
    wanted.spec.containers.every((container) => hasContainer(actual.spec.containers, container, comparesImages))
  );
}

/** Each keystroke over an imported cluster asks again of the same ReplicaSets, under the same rules of admission. */
const verdicts = new WeakMap<PodTemplateSpec, { key: object[]; holds: boolean }>();

/** Whether applying the workload would leave pods of the revision alone. */
export function isCurrent(definition: Definition, revision: Revision, admission: Admission): boolean {
  if (!revision.written) {
    const key = [definition.object, admission.known];
    let verdict = verdicts.get(revision.template);
    if (!verdict?.key.every((part, index) => part === key[index])) {
      verdict = { key, holds: describes(definition, revision.template, admission) };
      verdicts.set(revision.template, verdict);
    }
    return verdict.holds;
  }
  return sameValue(definition.object.spec.template, revision.template);
}
