import type { Feature } from "./families.ts";

/** Seeded chance (mulberry32), and the features that a scenario may use. */
export class Dice {
  readonly #features: readonly Feature[];
  #state: number;

  constructor(seed: number, features: readonly Feature[]) {
    this.#state = seed;
    this.#features = features;
  }

  fraction(): number {
    this.#state = (this.#state + 0x6d2b79f5) | 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 15), this.#state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  int(low: number, high: number): number {
    return low + Math.floor(this.fraction() * (high - low + 1));
  }

  chance(odds: number): boolean {
    return this.fraction() < odds;
  }

  pick<Items extends readonly unknown[]>(...items: Items): Items[number] {
    return items[this.int(0, items.length - 1)];
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const keyed = items.map((item) => ({ item, key: this.fraction() }));
    return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
  }

  /** Between `low` and `high` different items, in any order. */
  some<Item>(low: number, high: number, items: readonly Item[]): Item[] {
    return this.shuffle(items).slice(0, this.int(low, high));
  }

  times<Item>(low: number, high: number, make: (index: number) => Item): Item[] {
    return Array.from({ length: this.int(low, high) }, (_, index) => make(index));
  }

  maybe<Value>(odds: number, make: () => Value): Value | undefined {
    return this.chance(odds) ? make() : undefined;
  }

  allows(feature: Feature): boolean {
    return this.#features.includes(feature);
  }

  /** Like `maybe`, but never in a family without the feature. */
  feature<Value>(feature: Feature, odds: number, make: () => Value): Value | undefined {
    return this.allows(feature) ? this.maybe(odds, make) : undefined;
  }
}

export function present<Item>(...items: (Item | undefined)[]): Item[] {
  return items.filter((item) => item !== undefined);
}
