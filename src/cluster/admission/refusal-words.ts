import { type AdmissionRefusal, unitOf } from "../../model/admission.ts";
import { listOf, plural } from "../../model/phrase.ts";
import { formatAmount } from "../../model/quantity.ts";

type Refused<By> = Extract<AdmissionRefusal, { by: By }>;

function quotaClause({ name, entry, hard, used, asked }: Refused<"quota">): string {
  if (/(^|\/)(pods|persistentvolumeclaims)$/.test(entry))
    return `the quota ${name} allows ${plural(hard, entry.endsWith("pods") ? "pod" : "claim")}, and has ${used}`;
  const what = entry.endsWith("requests.storage") ? "claim" : "pod";
  const amount = (value: number): string => formatAmount(unitOf(entry), value);
  return `the quota ${name} allows ${amount(hard)} of ${entry}, with ${amount(used)} in use, and a new ${what} needs ${amount(asked)}`;
}

function rangeClause({ name, bound, resource, allowed, container, of, amount }: Refused<"limit-range">): string {
  const who = container ? `the container ${container}` : "the pod";
  if (bound === "maxLimitRequestRatio") {
    const has = amount === undefined ? `no ${of}` : `${Number(amount.toFixed(2))} times`;
    return `the LimitRange ${name} allows a ${resource} limit of ${allowed} times the request, and ${who} has ${has}`;
  }
  const wants = `${bound === "min" ? "at least" : "at most"} ${formatAmount(resource, allowed)} of ${resource}`;
  const has = amount === undefined ? `no ${of}` : `a ${of} of ${formatAmount(resource, amount)}`;
  return `the LimitRange ${name} allows ${wants}, and ${who} has ${has}`;
}

export function refusalClause(refusal: AdmissionRefusal): string {
  const { name } = refusal;
  switch (refusal.by) {
    case "quota":
      return quotaClause(refusal);
    case "quota-unstated":
      return `the quota ${name} counts ${listOf(refusal.entries)}, which the container ${refusal.container} does not state`;
    case "limit-range":
      return rangeClause(refusal);
    case "claim-size": {
      const [allowed, size] = [refusal.allowed, refusal.size].map((bytes) => formatAmount("memory", bytes));
      return `the LimitRange ${name} allows claims of ${refusal.bound === "min" ? "at least" : "at most"} ${allowed}, and one asks for ${size}`;
    }
    case "default-limit": {
      const { resource, container, limit, request } = refusal;
      return `the LimitRange ${name} gives the container ${container} a ${resource} limit of ${formatAmount(resource, limit)}, below its request of ${formatAmount(resource, request)}`;
    }
    case "pod-security":
      return `the namespace ${name} enforces the ${refusal.level} Pod Security level, which forbids ${listOf(refusal.violations, 6)}`;
    case "runtime-class":
      return refusal.conflict
        ? `the RuntimeClass ${name} selects another value of ${refusal.conflict} than the pod's nodeSelector`
        : `no RuntimeClass is named ${name}`;
  }
}

/** The setting to look at first, by its upstream name. */
export function settingOf({ field }: AdmissionRefusal): string {
  return String(field.path.at(-1));
}
