import { addWeighted } from "./arithmetic.ts";
import { type Filter, passesAll, type Scorer } from "./plugin.ts";
import type { PodInfo } from "./pod.ts";
import type { Profile } from "./profile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

export interface WeightedScorer {
  scorer: Scorer;
  weight: number;
}

/** Columns for one cycle's work, by position among the feasible nodes. */
export interface Room {
  feasible: Int32Array;
  unscored: Int32Array;
  scores: Float64Array;
  totals: Float64Array;
}

const REJECTED = -1;
const UNSCORED = -2;

/**
 * What the node-local plugins say of each node, for all pods that look alike to them. Placing a pod changes one node,
 * so the next asks them about that node alone.
 */
export class LocalResults {
  /** By slot: the node's `podChanges` when it was last judged, and its points, or REJECTED or UNSCORED. */
  private readonly judgedAt: Int32Array;
  private readonly points: Float64Array;
  private readonly podChanges: Int32Array;
  private readonly filters: Filter[];
  private readonly scorers: readonly WeightedScorer[];

  /** `scorers` are those that do not rescale, and so need not see the other nodes. */
  static of(profile: Profile, pod: PodInfo, snapshot: Snapshot, scorers: readonly WeightedScorer[]): LocalResults {
    const local = profile.filters.map(({ plugin }) => plugin).filter(({ localKey }) => localKey);
    const key = [...local, ...profile.scores].map(({ localKey }) => localKey?.(pod.template, snapshot)).join("\n");
    return snapshot.memo("localResults", profile.schedulerName + key, () => {
      const filters = local.flatMap((plugin) => plugin.filters?.(pod, snapshot) ?? []);
      return new LocalResults(filters, scorers, snapshot);
    });
  }

  private constructor(filters: Filter[], scorers: readonly WeightedScorer[], { slots, podChanges }: Snapshot) {
    this.judgedAt = new Int32Array(slots).fill(-1);
    this.points = new Float64Array(slots);
    this.podChanges = podChanges;
    this.filters = filters;
    this.scorers = scorers;
  }

  fits(slot: number): boolean {
    if (this.judgedAt[slot] !== this.podChanges[slot]) this.judge(slot);
    return this.points[slot] !== REJECTED;
  }

  /** Starts each feasible node's total with the points that need no rescaling. */
  startTotals(feasible: Int32Array, room: Room): void {
    const { points } = this;
    const count = gather(points, feasible, room.totals, room.unscored);
    if (count === 0) return;
    const slots = room.unscored.subarray(0, count);
    const [scores, sums] = [room.scores.subarray(0, count), room.totals.subarray(0, count).fill(0)];
    for (const { scorer, weight } of this.scorers) {
      scorer.score(slots, scores);
      addWeighted(sums, scores, weight);
    }
    for (let i = 0; i < count; i++) points[slots[i]!] = sums[i]!;
    gather(points, feasible, room.totals, room.unscored);
  }

  private judge(slot: number): void {
    this.judgedAt[slot] = this.podChanges[slot]!;
    this.points[slot] = passesAll(this.filters, slot) ? UNSCORED : REJECTED;
  }
}

/** Copies the slots' points to `totals`, lists the slots that have none yet, and returns how many those are. */
function gather(points: Float64Array, slots: Int32Array, totals: Float64Array, unscored: Int32Array): number {
  let count = 0;
  for (let i = 0; i < slots.length; i++) {
    const known = points[slots[i]!]!;
    totals[i] = known;
    if (known === UNSCORED) unscored[count++] = slots[i]!;
  }
  return count;
}
