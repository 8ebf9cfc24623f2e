import { bareName } from "./phrase.ts";

/** What `name` or `namespace/name` could mean. A bare name means the one in `default`, if there is one. */
export function findByName<Item>(items: readonly Item[], name: string, keyOf: (item: Item) => string): Item[] {
  const key = name.includes("/") ? name : `default/${name}`;
  const exact = items.filter((item) => keyOf(item) === key);
  return exact.length > 0 ? exact : items.filter((item) => bareName(keyOf(item)) === name);
}
