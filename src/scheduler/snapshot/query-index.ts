import { ensure, sumOf } from "../../model/collections.ts";
import type { Anchored, Labelled, PodQuery } from "../pod.ts";

/** The anchors that promise the fewest candidates, or undefined if the query has none. */
export function rarestAnchors(
  { anchors }: PodQuery,
  countAt: (anchor: string) => number,
): readonly string[] | undefined {
  let rarest: readonly string[] | undefined;
  let fewest = Number.POSITIVE_INFINITY;
  for (const list of anchors) {
    const count = sumOf(list, countAt);
    if (count < fewest) [rarest, fewest] = [list, count];
  }
  return rarest;
}

/** Finds the queries that match a pod without trying them all. */
export class QueryIndex<Entry extends { query: PodQuery }> {
  size = 0;
  private readonly anchored = new Map<string, Entry[]>();
  private readonly loose: Entry[] = [];

  add(entry: Entry): void {
    this.size++;
    const anchors = rarestAnchors(entry.query, (anchor) => this.anchored.get(anchor)?.length ?? 0);
    if (!anchors) this.loose.push(entry);
    for (const anchor of anchors ?? []) ensure(this.anchored, anchor, () => []).push(entry);
  }

  matching(pod: Labelled & Anchored): Entry[] {
    if (this.size === 0) return [];
    const found = this.loose.filter(({ query }) => query.matches(pod));
    for (const anchor of pod.anchors)
      for (const entry of this.anchored.get(anchor) ?? []) if (entry.query.matches(pod)) found.push(entry);
    return found;
  }
}
