// Follows pkg/controller/disruption/disruption.go.
import { countOf, ensure, sumOf } from "../../model/collections.ts";
import { type FieldRef, fieldOf } from "../../model/field.ts";
import { isWorkloadKind, keyOf, namespaceOf, type PodDisruptionBudget } from "../../model/objects.ts";
import type { IntOrPercent } from "../../model/resource.ts";
import { selectorOf } from "../../model/selector.ts";
import type { WorkloadRecord } from "../../model/timeline.ts";
import type { SavedOnChange, UndoLog } from "../../model/undo-log.ts";
import type { PodQuery, PodTemplate } from "../../scheduler/pod.ts";
import { inNamespace } from "../../scheduler/query.ts";
import { QueryIndex } from "../../scheduler/snapshot/query-index.ts";
import { type ClusterPod, isAvailable } from "./pods-and-nodes.ts";

export function resolvePercent(value: IntOrPercent, total: number, round: (amount: number) => number): number {
  return typeof value === "number" ? value : round((Number.parseInt(value, 10) * total) / 100);
}

export interface BudgetStatus {
  healthy: number;
  desired: number;
  allowed: number;
  /** The kind of an owner that has no scale, when the budget needs one. The real controller then allows nothing. */
  unscaled?: string;
}

export class Budget implements SavedOnChange {
  savedIn = 0;
  /** `namespace/name`. */
  readonly name: string;
  readonly spec: NonNullable<PodDisruptionBudget["spec"]>;
  readonly source: FieldRef;
  readonly query: PodQuery;
  readonly selectsAll: boolean;
  readonly pods = new Set<ClusterPod>();
  /** The listed `disruptionsAllowed`, which holds until its pods change. */
  private stated: number | undefined;
  private readonly hasAllowed: boolean;
  private known: BudgetStatus | undefined;

  constructor(object: PodDisruptionBudget) {
    const selector = selectorOf(object.spec?.selector);
    this.name = keyOf(object);
    this.spec = object.spec ?? {};
    this.source = fieldOf(object);
    this.query = inNamespace(namespaceOf(object), selector);
    this.selectsAll = selector?.length === 0;
    this.stated = object.status?.disruptionsAllowed;
    this.hasAllowed = (this.stated ?? 0) > 0;
  }

  add(pod: ClusterPod): void {
    this.pods.add(pod);
    this.known = undefined;
  }

  podsChanged(): void {
    this.stated = undefined;
    this.known = undefined;
  }

  status(): BudgetStatus {
    this.known ??= this.compute();
    return this.known;
  }

  disruptionsAllowed(): number {
    return this.stated ?? this.status().allowed;
  }

  /** A listed status that allows an eviction shows that an owner of an unknown kind has a scale after all. */
  private canScale({ kind, hasScale }: WorkloadRecord): boolean {
    return hasScale === true || (this.hasAllowed && !isWorkloadKind(kind));
  }

  private compute(): BudgetStatus {
    const { minAvailable, maxUnavailable } = this.spec;
    const controllers = new Set([...this.pods].map(({ owner }) => owner).filter(({ record }) => record.kind !== "Pod"));
    const healthy = countOf(this.pods, isAvailable);
    const unscaled = [...controllers].find(({ record }) => !this.canScale(record))?.record.kind;
    if (unscaled && (maxUnavailable !== undefined || typeof minAvailable === "string"))
      return { healthy, desired: 0, allowed: 0, unscaled };
    const replicas = sumOf(controllers, (owner) => owner.desired());
    let [expected, desired] = [0, 0];
    if (maxUnavailable !== undefined) {
      [expected, desired] = [replicas, Math.max(0, replicas - resolvePercent(maxUnavailable, replicas, Math.ceil))];
    } else if (minAvailable !== undefined) {
      expected = typeof minAvailable === "number" ? this.pods.size : replicas;
      desired = resolvePercent(minAvailable, expected, Math.ceil);
    }
    return { healthy, desired, allowed: expected === 0 ? 0 : Math.max(0, healthy - desired) };
  }
}

const NONE: readonly Budget[] = [];

export class Budgets {
  private readonly index = new QueryIndex<Budget>();
  private readonly known = new Map<string, Budget[]>();
  private readonly undo: UndoLog;

  constructor(objects: readonly PodDisruptionBudget[], undo: UndoLog) {
    this.undo = undo;
    undo.skip(this);
    for (const object of objects) {
      const budget = new Budget(object);
      undo.skip(budget.spec);
      undo.skip(budget.query);
      this.index.add(budget);
    }
  }

  of(pod: { template: PodTemplate; relabelled?: PodTemplate }): readonly Budget[] {
    if (this.index.size === 0) return NONE;
    const template = pod.relabelled ?? pod.template;
    const budgets = ensure(this.known, template.labelsKey, () => this.index.matching(template));
    for (const budget of budgets) this.undo.save(budget);
    return budgets;
  }
}
