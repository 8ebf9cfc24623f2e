// What every claim of a pool starts from. Follows scheduling/nodeclaimtemplate.go and scheduler.go.
import { ensure } from "../../../model/collections.ts";
import { fieldOf } from "../../../model/field.ts";
import { type KarpenterNodePool, NODE_POOL_LABEL } from "../../../model/karpenter.ts";
import type { Taint, Toleration } from "../../../model/pod.ts";
import { type Amounts, amountsOf } from "../../../model/quantity.ts";
import { isTolerated } from "../../../model/taint.ts";
import type { HostPort } from "../../../scheduler/pod.ts";
import { ANY_IP } from "../../../scheduler/template.ts";
import type { Owner } from "../../state/pods-and-nodes.ts";
import { type Catalog, type InstanceType, meetsRequirements, shortOfMinValues } from "../cloud/catalog.ts";
import { INITIALIZED, isWellKnown, REGISTERED } from "../labels.ts";
import { conflictOf, narrowed, oneOf, type Requirements, requirementsOfLabels, valueSetOf } from "../requirements.ts";
import { ANY_PREFER_NO_SCHEDULE, type PodNeeds, requirementsOfClauses } from "./pod-needs.ts";
import type { LabelRule } from "./request.ts";

/** A DaemonSet's pod. */
export interface Daemon {
  owner: Owner;
  needs: PodNeeds;
}

/** What DaemonSets take of a node. */
export interface DaemonOverhead {
  requests: Amounts;
  hostPorts: readonly HostPort[];
}

export function untolerated(taints: readonly Taint[], tolerations: readonly Toleration[]): Taint[] {
  return taints.filter((taint) => !isTolerated(taint, tolerations));
}

export function portsClash(taken: readonly HostPort[], wanted: readonly HostPort[]): boolean {
  return wanted.some((a) =>
    taken.some(
      (b) => a.port === b.port && a.protocol === b.protocol && (a.ip === b.ip || a.ip === ANY_IP || b.ip === ANY_IP),
    ),
  );
}

export function summed(all: Iterable<Amounts>): Map<string, number> {
  const sum = new Map<string, number>();
  for (const amounts of all) for (const [name, amount] of amounts) sum.set(name, (sum.get(name) ?? 0) + amount);
  return sum;
}

export function toleratedByDaemon(taints: readonly Taint[], { needs }: Daemon): boolean {
  return untolerated(taints, [...needs.tolerations, ANY_PREFER_NO_SCHEDULE]).length === 0;
}

function rulesOf(object: KarpenterNodePool): LabelRule[] {
  const { metadata: { labels = {} } = {}, spec } = object.spec.template;
  const template = ["spec", "template"];
  return [
    ...spec.requirements.map(
      (each, i): LabelRule => ({
        origin: "pool",
        set: valueSetOf(each),
        field: fieldOf(object, ...template, "spec", "requirements", i),
      }),
    ),
    ...Object.entries(labels).map(
      ([key, value]): LabelRule => ({
        origin: "pool",
        set: oneOf(key, [value]),
        field: fieldOf(object, ...template, "metadata", "labels", key),
      }),
    ),
  ];
}

export class PoolTemplate {
  readonly object: KarpenterNodePool;
  readonly name: string;
  readonly taints: readonly Taint[];
  readonly limits: Amounts;
  readonly rules: readonly LabelRule[];
  /** As written, and then with the labels that Karpenter gives every node. */
  readonly written: Requirements;
  readonly requirements: Requirements;
  /** None if its own requirements cannot be met. */
  readonly types: readonly InstanceType[];
  private readonly catalog: Catalog;
  private readonly overheads = new Map<InstanceType, DaemonOverhead>();
  private readonly rooms = new Map<string, Float64Array>();

  constructor(object: KarpenterNodePool, catalog: Catalog, daemons: readonly Daemon[], strictMinValues: boolean) {
    const { nodeClassRef, taints = [] } = object.spec.template.spec;
    this.object = object;
    this.catalog = catalog;
    this.name = object.metadata.name;
    this.taints = taints;
    this.limits = amountsOf(object.spec.limits);
    this.rules = rulesOf(object);
    this.written = requirementsOfClauses(this.rules);
    const added = requirementsOfLabels({
      [NODE_POOL_LABEL]: this.name,
      [`${nodeClassRef.group}/${nodeClassRef.kind.toLowerCase()}`]: nodeClassRef.name,
      [REGISTERED]: "true",
      [INITIALIZED]: "true",
    });
    this.requirements = narrowed(this.written, added.values());
    const prices = catalog.cheapest(this.requirements);
    const types = catalog.types.filter(({ index }) => prices[index]! < Infinity);
    this.types = strictMinValues && shortOfMinValues(types, this.requirements).size > 0 ? [] : types;

    const tolerant = daemons.filter((daemon) => toleratedByDaemon(taints, daemon));
    const shared = new Map<string, DaemonOverhead>();
    for (const type of this.types) {
      const suits = (wanted: Requirements): boolean =>
        !conflictOf(this.requirements, wanted, isWellKnown) && meetsRequirements(type, wanted);
      const running = tolerant.filter(({ needs }) => needs.alternatives.some(suits));
      const overhead = ensure(shared, running.map(({ owner }) => owner.index).join(), () => ({
        requests: summed(running.map(({ needs }) => needs.requests)),
        hostPorts: running.flatMap(({ needs }) => needs.hostPorts),
      }));
      this.overheads.set(type, overhead);
    }
  }

  /** Whatever a claim is narrowed to later, so a DaemonSet for one zone is charged in all. */
  overheadOn(type: InstanceType): DaemonOverhead {
    return this.overheads.get(type)!;
  }

  /** The types that hold so much beside their DaemonSets. */
  holding(types: readonly InstanceType[], requests: Amounts): readonly InstanceType[] {
    let left = types;
    for (const [resource, amount] of requests) {
      const room = this.roomFor(resource);
      if (left.some(({ index }) => room[index]! < amount)) left = left.filter(({ index }) => room[index]! >= amount);
    }
    return left;
  }

  /** By type. One that its DaemonSets overfill has no room of any kind. */
  private roomFor(resource: string): Float64Array {
    return ensure(this.rooms, resource, () => {
      const room = new Float64Array(this.catalog.types.length);
      for (const type of this.types) {
        const { requests } = this.overheadOn(type);
        const left = (name: string): number => (type.allocatable.get(name) ?? 0) - (requests.get(name) ?? 0);
        room[type.index] = [...requests.keys()].some((name) => left(name) < 0) ? -1 : left(resource);
      }
      return room;
    });
  }
}
