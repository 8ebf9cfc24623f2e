// What the cloud has on offer. Follows cloudprovider/types.go.
import { countOf, ensure } from "../../../model/collections.ts";
import type { FieldRef } from "../../../model/field.ts";
import { CAPACITY_TYPE } from "../../../model/karpenter.ts";
import { machineOf } from "../../../model/machine.ts";
import { plural } from "../../../model/phrase.ts";
import type { Labels } from "../../../model/pod.ts";
import type { Amounts } from "../../../model/quantity.ts";
import { zoneOf } from "../../../scheduler/node.ts";
import { ANY_KEY, allows, conflictOf, identityOf, type Requirements } from "../requirements.ts";

export interface Offering {
  zone: string;
  capacityType: string;
  /** An hour. */
  price: number;
  /** The zone, the capacity type, and what follows from the zone. */
  labels: Labels;
}

export interface InstanceType {
  /** Its place in the catalogue. */
  index: number;
  name: string;
  /** Written in the text, seen on a listed node, or made up. */
  origin: "text" | "nodes" | "built-in";
  labels: Labels;
  requirements: Requirements;
  capacity: Amounts;
  allocatable: Amounts;
  offerings: readonly Offering[];
  source?: FieldRef;
}

export function offeringsFor({ offerings }: InstanceType, requirements: Requirements): Offering[] {
  return offerings.filter(({ labels }) => {
    for (const key in labels) {
      const set = requirements.get(key);
      if (set && !allows(set, labels[key]!)) return false;
    }
    return true;
  });
}

export function meetsRequirements(type: InstanceType, requirements: Requirements): boolean {
  return !conflictOf(type.requirements, requirements, ANY_KEY);
}

/** The dearest that a launch could come to: spot goes before on-demand. */
export function worstPrice(type: InstanceType, requirements: Requirements): number {
  const allowed = offeringsFor(type, requirements);
  const spot = allowed.filter(({ capacityType }) => capacityType === "spot");
  const prices = (spot.length > 0 ? spot : allowed).map(({ price }) => price);
  return prices.length > 0 ? Math.max(...prices) : Infinity;
}

/** The keys whose `minValues` the types fall short of, each with the number of values that they do show. */
export function shortOfMinValues(types: readonly InstanceType[], requirements: Requirements): Map<string, number> {
  const short = new Map<string, number>();
  for (const { key, minValues } of requirements.values()) {
    if (minValues === undefined) continue;
    const seen = new Set<string>();
    for (const { name, origin, requirements: own } of types) {
      // A made-up type stands for many real ones, so it is taken to bring a value of its own.
      for (const value of own.get(key)?.values ?? (origin === "built-in" ? [name] : [])) seen.add(value);
      if (seen.size >= minValues) break;
    }
    if (seen.size < minValues) short.set(key, seen.size);
  }
  return short;
}

const orders = new WeakMap<Float64Array, InstanceType[]>();

export class Catalog {
  readonly types: readonly InstanceType[];
  /** The text lists none, so the prices are illustrative. */
  readonly isAssumed: boolean;
  private readonly byName: Map<string, InstanceType>;
  private readonly keys: Set<string>;
  private readonly known = new Map<string, Float64Array>();

  constructor(types: readonly InstanceType[]) {
    this.types = types;
    this.isAssumed = types.some(({ origin }) => origin !== "text");
    this.byName = new Map(types.map((type) => [type.name, type]));
    this.keys = new Set(types.flatMap(({ requirements }) => [...requirements.keys()]));
  }

  named(name: string | null | undefined): InstanceType | undefined {
    return this.byName.get(name ?? "");
  }

  /** Of the offer that a node with these labels came from. Assumed prices do not depend on the zone. */
  priceOf(labels: Labels): number | undefined {
    const { instanceType, spot } = machineOf(labels);
    const sold = spot ? "spot" : ((this.isAssumed ? undefined : labels[CAPACITY_TYPE]) ?? "on-demand");
    return this.named(instanceType)?.offerings.find(
      ({ zone, capacityType }) => capacityType === sold && (this.isAssumed || zone === zoneOf(labels)),
    )?.price;
  }

  /** The same types, with nothing on offer in those zones. */
  without(zones: ReadonlySet<string>): Catalog {
    const isOpen = ({ zone }: Offering): boolean => !zones.has(zone);
    return new Catalog(this.types.map((type) => ({ ...type, offerings: type.offerings.filter(isOpen) })));
  }

  /** "3 types that the nodes show and 36 built-in ones". */
  describe(): string {
    if (!this.isAssumed) return `the ${plural(this.types.length, "instance type")} of the text`;
    const seen = countOf(this.types, ({ origin }) => origin === "nodes");
    const builtIn = this.types.length - seen;
    if (seen === 0) return plural(builtIn, "built-in instance type");
    return `the ${plural(seen, "instance type")} that the nodes show and ${plural(builtIn, "built-in one")}`;
  }

  /** By type, its cheapest offer that the requirements allow; Infinity if they rule it out. Most claims ask alike. */
  cheapest(requirements: Requirements): Float64Array {
    let identity = "";
    for (const set of requirements.values()) if (this.keys.has(set.key)) identity += `${identityOf(set)};`;
    return ensure(this.known, identity, () =>
      Float64Array.from(this.types, (type) =>
        meetsRequirements(type, requirements)
          ? Math.min(...offeringsFor(type, requirements).map(({ price }) => price))
          : Infinity,
      ),
    );
  }

  /** Cheapest first, and at equal prices in the catalogue's order. */
  byPrice(types: readonly InstanceType[], requirements: Requirements): InstanceType[] {
    const prices = this.cheapest(requirements);
    const order = ensure(orders, prices, () => this.types.toSorted((a, b) => prices[a.index]! - prices[b.index]! || 0));
    const given = new Uint8Array(order.length);
    for (const { index } of types) given[index] = 1;
    return order.filter(({ index }) => given[index]);
  }
}
