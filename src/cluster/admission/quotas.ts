// Follows pkg/quota/v1/evaluator/core
// ResourceQuotas: what the pods of a namespace and their claims use, and whether one more fits.
import { type AdmissionRefusal, unitOf } from "../../model/admission.ts";
import { groupBy } from "../../model/collections.ts";
import { fieldOf } from "../../model/field.ts";
import { namespaceOf } from "../../model/objects.ts";
import type { PodAffinityTerm, PodSpec, ResourceList } from "../../model/pod.ts";
import { type Amounts, amountOf, amountsOf } from "../../model/quantity.ts";
import type { ResourceQuota } from "../../model/quota.ts";
import type { ClaimSpec } from "../../model/storage.ts";
import type { SavedOnChange, UndoLog } from "../../model/undo-log.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { Owner } from "../state/pods-and-nodes.ts";
import { containersOf, podLimits } from "./limit-range.ts";

/** A pod or a claim, as quotas see it. */
export interface Charge {
  namespace: string;
  /** By the name of a quota's entry. */
  usage: Amounts;
  /** Absent for a claim. */
  pod?: { spec: PodSpec; hasDeadline: boolean };
}

/** Every container must state these where a quota counts them. */
const MUST_STATE = /^((requests|limits)\.)?(cpu|memory)$/;
const LIMITED = ["cpu", "memory", "ephemeral-storage"];

export function podCharge({ namespace, spec, requests }: PodTemplate, hasDeadline: boolean): Charge {
  const usage = new Map([
    ["pods", 1],
    ["count/pods", 1],
  ]);
  for (const [resource, amount] of requests) usage.set(resource, amount).set(`requests.${resource}`, amount);
  const overhead = amountsOf(spec.overhead);
  for (const [resource, amount] of podLimits(spec))
    if (amount > 0 && LIMITED.includes(resource))
      usage.set(`limits.${resource}`, amount + (overhead.get(resource) ?? 0));
  return { namespace, usage, pod: { spec, hasDeadline } };
}

export function claimCharge(namespace: string, spec: ClaimSpec): Charge {
  const size = amountOf("storage", spec.resources?.requests?.storage ?? 0);
  const prefixes = ["", ...(spec.storageClassName ? [`${spec.storageClassName}.storageclass.storage.k8s.io/`] : [])];
  const usage = new Map([["count/persistentvolumeclaims", 1]]);
  for (const prefix of prefixes) usage.set(`${prefix}persistentvolumeclaims`, 1).set(`${prefix}requests.storage`, size);
  return { namespace, usage };
}

function isBestEffort(spec: PodSpec): boolean {
  const lists = [spec, ...containersOf(spec)].flatMap(({ resources }) => [resources?.requests, resources?.limits]);
  return lists.map((list) => amountsOf(list)).every((amounts) => !amounts.get("cpu") && !amounts.get("memory"));
}

function looksAcrossNamespaces({ affinity }: PodSpec): boolean {
  return [affinity?.podAffinity, affinity?.podAntiAffinity]
    .flatMap((section): PodAffinityTerm[] => [
      ...(section?.[REQUIRED] ?? []),
      ...(section?.[PREFERRED] ?? []).map(({ podAffinityTerm }) => podAffinityTerm),
    ])
    .some(({ namespaces = [], namespaceSelector }) => namespaces.length > 0 || namespaceSelector !== undefined);
}

type Scope = { scopeName: string; operator: string; values?: string[] };

function isInScope(
  { scopeName, operator, values = [] }: Scope,
  { spec, hasDeadline }: NonNullable<Charge["pod"]>,
): boolean {
  const name = spec.priorityClassName ?? "";
  switch (scopeName) {
    case "Terminating":
    case "NotTerminating":
      return hasDeadline === (scopeName === "Terminating");
    case "BestEffort":
    case "NotBestEffort":
      return isBestEffort(spec) === (scopeName === "BestEffort");
    case "PriorityClass":
      if (operator === "In" || operator === "NotIn") return values.includes(name) === (operator === "In");
      return (name !== "") === (operator === "Exists");
    default:
      return scopeName === "CrossNamespacePodAffinity" && looksAcrossNamespaces(spec);
  }
}

export function scopesOf({ spec }: ResourceQuota): Scope[] {
  const plain = (spec?.scopes ?? []).map((scopeName) => ({ scopeName, operator: "Exists" }));
  return [...plain, ...(spec?.scopeSelector?.matchExpressions ?? [])];
}

function entriesOf(list: ResourceList = {}): Map<string, number> {
  return new Map(Object.entries(list).map(([entry, quantity]) => [entry, amountOf(unitOf(entry), quantity)]));
}

class Quota implements SavedOnChange {
  savedIn = 0;
  readonly object: ResourceQuota;
  readonly hard: Amounts;
  readonly used = new Map<string, number>();
  /** Those that it has refused, which try again when something is given back. */
  readonly waiting = new Set<Owner>();

  constructor(object: ResourceQuota) {
    this.object = object;
    this.hard = entriesOf(object.spec?.hard);
  }

  covers({ pod }: Charge): boolean {
    return scopesOf(this.object).every((scope) => pod && isInScope(scope, pod));
  }

  add({ usage }: Charge, sign: number): void {
    for (const entry of this.hard.keys())
      this.used.set(entry, (this.used.get(entry) ?? 0) + sign * (usage.get(entry) ?? 0));
  }

  refusalOf({ usage, pod }: Charge): AdmissionRefusal | undefined {
    const { name } = this.object.metadata;
    const at = (entry: string): AdmissionRefusal["field"] => fieldOf(this.object, "spec", "hard", entry);
    const counted = [...this.hard.keys()].filter((entry) => MUST_STATE.test(entry));
    const isSizedWhole = Object.keys({ ...pod?.spec.resources?.requests, ...pod?.spec.resources?.limits }).length > 0;
    for (const { name: container, resources } of pod && !isSizedWhole ? containersOf(pod.spec) : []) {
      const entries = counted.filter(
        (entry) => resources?.[entry.startsWith("limits.") ? "limits" : "requests"]?.[unitOf(entry)] === undefined,
      );
      if (entries[0]) return { by: "quota-unstated", name, field: at(entries[0]), entries, container };
    }
    const entries = [...this.hard]
      .map(([entry, hard]) => ({ entry, hard, used: this.used.get(entry) ?? 0, asked: usage.get(entry) ?? 0 }))
      .filter(({ asked }) => asked > 0);
    const passed = entries.find(({ hard, used, asked }) => used + asked > hard);
    return passed && { by: "quota", name, field: at(passed.entry), entries, ...passed };
  }
}

export class Quotas {
  private readonly byNamespace: ReadonlyMap<string, Quota[]>;
  /** By pod, or by a claim's `namespace/name`. */
  private readonly charges = new Map<object | string, Charge | undefined>();
  private readonly undo: UndoLog;

  constructor(objects: readonly ResourceQuota[], undo: UndoLog) {
    this.undo = undo;
    undo.skip(this);
    this.byNamespace = groupBy(
      objects.map((object) => new Quota(object)),
      ({ object }) => namespaceOf(object),
    );
  }

  isIn(namespace: string): boolean {
    return this.byNamespace.has(namespace);
  }

  /** Whether any quota caps something that the charge uses. */
  caps(charge: Charge): boolean {
    return this.over(charge).some(({ hard }) => [...charge.usage.keys()].some((entry) => hard.has(entry)));
  }

  isCharged(holder: object | string): boolean {
    return this.charges.get(holder) !== undefined;
  }

  refusalOf(charge: Charge, owner?: Owner): AdmissionRefusal | undefined {
    for (const quota of this.over(charge)) {
      const refusal = quota.refusalOf(charge);
      if (!refusal) continue;
      if (owner) quota.waiting.add(owner);
      return refusal;
    }
    return undefined;
  }

  charge(holder: object | string, charge: Charge): void {
    this.undo.set(this.charges, holder, charge);
    for (const quota of this.over(charge)) quota.add(charge, 1);
  }

  /** Those that were refused are put among the `stale`, to try again. */
  release(holder: object | string, stale: Set<Owner>): void {
    const charge = this.charges.get(holder);
    if (!charge) return;
    this.undo.set(this.charges, holder, undefined);
    for (const quota of this.over(charge)) {
      quota.add(charge, -1);
      for (const owner of quota.waiting) stale.add(owner);
      quota.waiting.clear();
    }
  }

  /** Once all that is listed has been charged. What a quota's status counts beyond that is held by things not listed. */
  heedStatus(): void {
    for (const { object, used } of [...this.byNamespace.values()].flat())
      for (const [entry, stated] of entriesOf(object.status?.used))
        used.set(entry, Math.max(stated, used.get(entry) ?? 0));
  }

  private over(charge: Charge): Quota[] {
    const quotas = this.byNamespace.get(charge.namespace)?.filter((quota) => quota.covers(charge)) ?? [];
    for (const quota of quotas) this.undo.save(quota);
    return quotas;
  }
}
