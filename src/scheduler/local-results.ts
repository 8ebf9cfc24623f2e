import { ensure } from "../model/collections.ts";
import type { PodInfo } from "./node.ts";
import { type Filter, type Plugin, passesAll, type Scorer } from "./plugin.ts";
import type { PodTemplate } from "./pod.ts";
import type { Profile } from "./profile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

export interface WeightedScorer {
  scorer: Scorer;
  weight: number;
}

export const REJECTED = -1;
export const UNJUDGED = -2;

/**
 * What the node-local plugins say of each node, for all pods that look alike to them. Placing a pod changes one node,
 * so the next asks them about that node alone.
 */
export class LocalResults {
  /** By slot: the node's points, or REJECTED or UNJUDGED. */
  readonly points: Float64Array;
  private readonly changes: readonly number[];
  private changesSeen: number;
  private readonly filters: Filter[];
  private readonly scorers: readonly WeightedScorer[];

  /** `scorers` are those that do not rescale, and so need not see the other nodes. */
  static of(profile: Profile, pod: PodInfo, snapshot: Snapshot, scorers: readonly WeightedScorer[]): LocalResults {
    const { template } = pod;
    const local = (): Plugin[] => profile.filters.map(({ plugin }) => plugin).filter(({ localKey }) => localKey);
    const keys = snapshot.layoutMemo("localKeys", profile.schedulerName, () => new WeakMap<PodTemplate, string>());
    const key = ensure(keys, template, () =>
      [
        profile.schedulerName,
        ...[...local(), ...profile.scores].map(({ localKey }) => localKey?.(template, snapshot)),
      ].join("\n"),
    );
    return snapshot.memo("localResults", key, () => {
      const filters = local().flatMap((plugin) => plugin.filters?.(pod, snapshot) ?? []);
      return new LocalResults(filters, scorers, snapshot);
    });
  }

  private constructor(filters: Filter[], scorers: readonly WeightedScorer[], { slots, changedSlots }: Snapshot) {
    this.points = new Float64Array(slots).fill(UNJUDGED);
    this.changes = changedSlots;
    this.changesSeen = changedSlots.length;
    this.filters = filters;
    this.scorers = scorers;
  }

  /** Forgets the nodes whose pods have changed. */
  catchUp(): void {
    const { changes, points } = this;
    if (changes.length - this.changesSeen > points.length * 4) points.fill(UNJUDGED);
    else for (let i = this.changesSeen; i < changes.length; i++) points[changes[i]!] = UNJUDGED;
    this.changesSeen = changes.length;
  }

  judge(slot: number): number {
    const { filters, scorers } = this;
    let points = REJECTED;
    if (passesAll(filters, slot)) {
      points = 0;
      for (let i = 0; i < scorers.length; i++) points += scorers[i]!.weight * scorers[i]!.scorer.score(slot);
    }
    this.points[slot] = points;
    return points;
  }
}
