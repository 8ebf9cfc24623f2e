// Follows plugin/pkg/admission/limitranger
// The bounds of a LimitRange, held against a pod that has been given its defaults.
import type { AdmissionRefusal } from "../../model/admission.ts";
import { fieldOf } from "../../model/field.ts";
import type { LimitRange } from "../../model/objects.ts";
import type { Container, PodSpec } from "../../model/pod.ts";
import { type Amounts, amountOf, amountsOf, parseQuantity } from "../../model/quantity.ts";
import { containerRequests } from "../../scheduler/requests.ts";

interface Sized {
  /** Absent for the whole pod. */
  container?: string;
  requests: Amounts;
  limits: Amounts;
}

type Breach = Pick<Extract<AdmissionRefusal, { by: "limit-range" }>, "of" | "amount">;
type Test = (allowed: number, request?: number, limit?: number) => Breach | undefined;

const BOUNDS = {
  min(allowed, request, limit) {
    if (request === undefined || request < allowed) return { of: "request", amount: request };
    return limit !== undefined && limit < allowed ? { of: "limit", amount: limit } : undefined;
  },
  max(allowed, request = 0, limit) {
    if (limit === undefined || limit > allowed) return { of: "limit", amount: limit };
    return request > allowed ? { of: "request", amount: request } : undefined;
  },
  maxLimitRequestRatio(allowed, request, limit) {
    if (!request || !limit) return { of: request ? "limit" : "request" };
    return limit / request > allowed ? { of: "ratio", amount: limit / request } : undefined;
  },
} satisfies Record<string, Test>;

export function containersOf({ containers, initContainers = [] }: PodSpec): Container[] {
  return [...containers, ...initContainers];
}

/** Limits add up as requests do. The runtime's overhead is not among them. */
export function podLimits(spec: PodSpec): Map<string, number> {
  const asRequests = (one: Container): Container => ({ ...one, resources: { requests: one.resources?.limits } });
  const summed = containerRequests({
    containers: spec.containers.map(asRequests),
    initContainers: spec.initContainers?.map(asRequests),
  });
  return new Map([...summed, ...amountsOf(spec.resources?.limits)]);
}

function sizedOf(type: string, spec: PodSpec): Sized[] {
  if (type === "Pod") {
    const requests = new Map([...containerRequests(spec), ...amountsOf(spec.resources?.requests)]);
    return [{ requests, limits: podLimits(spec) }];
  }
  return (type === "Container" ? containersOf(spec) : []).map(({ name, resources }) => ({
    container: name,
    requests: amountsOf(resources?.requests),
    limits: amountsOf(resources?.limits),
  }));
}

function* refusalsBy(range: LimitRange, spec: PodSpec): Generator<AdmissionRefusal> {
  const { name } = range.metadata;
  for (const [index, item] of (range.spec?.limits ?? []).entries())
    for (const { container, requests, limits } of sizedOf(item.type, spec)) {
      const at = (...path: string[]): AdmissionRefusal["field"] => fieldOf(range, "spec", "limits", index, ...path);
      for (const [resource, limit] of amountsOf(item.default)) {
        const request = requests.get(resource) ?? 0;
        if (container && limits.get(resource) === limit && request > limit)
          yield { by: "default-limit", name, field: at("default"), resource, container, limit, request };
      }
      for (const bound of ["min", "max", "maxLimitRequestRatio"] as const)
        for (const [resource, quantity] of Object.entries(item[bound] ?? {})) {
          const isRatio = bound === "maxLimitRequestRatio";
          const allowed = isRatio ? parseQuantity(quantity, 3) / 1000 : amountOf(resource, quantity);
          const breach = BOUNDS[bound](allowed, requests.get(resource), limits.get(resource));
          if (breach)
            yield { by: "limit-range", name, field: at(bound), bound, resource, allowed, container, ...breach };
        }
    }
}

export function rangeRefusal(ranges: readonly LimitRange[], spec: PodSpec): AdmissionRefusal | undefined {
  for (const range of ranges) for (const refusal of refusalsBy(range, spec)) return refusal;
  return undefined;
}

export function claimRangeRefusal(ranges: readonly LimitRange[], size: number): AdmissionRefusal | undefined {
  for (const range of ranges)
    for (const [index, item] of (range.spec?.limits ?? []).entries())
      for (const bound of item.type === "PersistentVolumeClaim" ? (["min", "max"] as const) : []) {
        const allowed = amountsOf(item[bound]).get("storage") ?? size;
        const field = fieldOf(range, "spec", "limits", index, bound);
        if (bound === "min" ? size < allowed : size > allowed)
          return { by: "claim-size", name: range.metadata.name, field, bound, allowed, size };
      }
  return undefined;
}
