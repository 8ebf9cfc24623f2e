import { type FieldRef, within } from "../../model/field.ts";
import { LIMITS } from "../../model/limits.ts";
import type { ResourceRequirements } from "../../model/pod.ts";
import type { ReplicaRange } from "../../model/replica-range.ts";
import type { IntOrPercent } from "../../model/resource.ts";
import type { Deployment } from "../../model/workloads.ts";
import type { WrittenTemplate } from "../rules/templates.ts";
import { shortKey } from "../rules/terms.ts";
import { countsAround, quantitiesAround } from "./ranges.ts";
import type { OwnKnob } from "./terms.ts";

export function replicaKnob(value: number, field: FieldRef): OwnKnob {
  const label = String(field.path.at(-1));
  return { id: label, kind: "replicas", label, value, values: countsAround(value, 0, LIMITS.replicas), field };
}

export function sizeKnobs({ owner, ownerField }: WrittenTemplate): OwnKnob[] {
  if (owner.kind === "Pod" || owner.kind === "DaemonSet") return [];
  if (owner.kind === "Job")
    return [replicaKnob(owner.spec.parallelism ?? 1, within(ownerField, "spec", "parallelism"))];
  return [replicaKnob(owner.spec.replicas ?? 1, within(ownerField, "spec", "replicas"))];
}

/** Under an autoscaler, a written count moves only within its range, and one that is left out is the range's least. */
export function rangeKnobs(template: WrittenTemplate, { by, min, max, minField }: ReplicaRange): OwnKnob[] {
  const isWritten = "replicas" in template.owner.spec && template.owner.spec.replicas !== undefined;
  if (!isWritten && minField.path[0] === "spec")
    return [{ ...replicaKnob(min, minField), values: countsAround(min, by === "ScaledObject" ? 0 : 1, max) }];
  return sizeKnobs(template).map((knob) => ({ ...knob, note: `Its ${by} keeps it between ${min} and ${max}.` }));
}

/** A limit without a request stands in for it, so then the knob turns the limit. */
function resourceKnobs(field: FieldRef, resources: ResourceRequirements | undefined, container?: string): OwnKnob[] {
  const requests = new Map(Object.entries(resources?.requests ?? {}));
  const limits = new Map(Object.entries(resources?.limits ?? {}));
  return [...new Set([...requests.keys(), ...limits.keys()])].map((resource) => {
    const isRequested = requests.has(resource);
    const value = requests.get(resource) ?? limits.get(resource) ?? 0;
    const knob: OwnKnob = {
      id: container ? `${container}.${resource}` : resource,
      kind: "request",
      label: `${container ? `${container} ` : ""}${shortKey(resource)} ${isRequested ? "request" : "limit"}`,
      value,
      values: quantitiesAround(resource, value),
      field: within(field, "resources", isRequested ? "requests" : "limits", resource),
    };
    const limit = limits.get(resource);
    if (!isRequested) return { ...knob, note: "With no request written, the limit is the request." };
    if (limit === undefined) return knob;
    const mustEqualLimit = resource.includes("/") || resource.startsWith("hugepages-");
    if (mustEqualLimit) return { ...knob, write: { alongWith: within(field, "resources", "limits", resource) } };
    return { ...knob, values: quantitiesAround(resource, value, limit), note: `At most its limit, ${limit}.` };
  });
}

export function requestKnobs({ spec, specField }: WrittenTemplate): OwnKnob[] {
  const isAlone = spec.containers.length === 1 && !spec.resources;
  return [
    ...resourceKnobs(specField, spec.resources),
    ...spec.containers.flatMap(({ name, resources }, index) =>
      resourceKnobs(within(specField, "containers", index), resources, isAlone ? undefined : name),
    ),
    ...(spec.initContainers ?? []).flatMap(({ name, resources }, index) =>
      resourceKnobs(within(specField, "initContainers", index), resources, name),
    ),
  ];
}

const ALLOWANCES: readonly IntOrPercent[] = [0, 1, 2, 3, 5, 10, "10%", "25%", "50%", "100%"];
const DEFAULT_ALLOWANCE = "25%";

export function rolloutKnobs({ spec }: Deployment, field: FieldRef, isRolled: boolean): OwnKnob[] {
  if (spec.strategy?.type === "Recreate" || !(isRolled || spec.strategy?.rollingUpdate)) return [];
  const { maxSurge = DEFAULT_ALLOWANCE, maxUnavailable = DEFAULT_ALLOWANCE } = spec.strategy?.rollingUpdate ?? {};
  const knob = (id: string, label: string, value: IntOrPercent, other: IntOrPercent): OwnKnob => {
    // Kubernetes refuses a rollout that may neither add a pod nor take one away.
    const allowed = Number.parseInt(String(other), 10) === 0 ? ALLOWANCES.slice(1) : ALLOWANCES;
    const values = allowed.includes(value) ? allowed : [...allowed, value];
    return { id, kind: "rollout", label, value, values, field: within(field, "spec", "strategy", "rollingUpdate", id) };
  };
  return [
    knob("maxUnavailable", "max unavailable", maxUnavailable, maxSurge),
    knob("maxSurge", "max surge", maxSurge, maxUnavailable),
  ];
}
