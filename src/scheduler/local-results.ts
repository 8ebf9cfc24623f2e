import { addWeighted } from "./arithmetic.ts";
import { type Filter, passesAll, type Scorer } from "./plugin.ts";

export interface WeightedScorer {
  scorer: Scorer;
  weight: number;
}

/** Columns that are reused from one template to the next. */
export interface Room {
  /** By slot. */
  verdicts: Uint8Array;
  points: Float64Array;
  /** By position, for one cycle. */
  feasible: Int32Array;
  unscored: Int32Array;
  scores: Float64Array;
  totals: Float64Array;
}

const UNKNOWN = 0;
const REJECTED = 1;
const FITS = 2;
const SCORED = 3;

function roomFor(slots: number): Room {
  return {
    verdicts: new Uint8Array(slots),
    points: new Float64Array(slots),
    feasible: new Int32Array(slots),
    unscored: new Int32Array(slots),
    scores: new Float64Array(slots),
    totals: new Float64Array(slots),
  };
}

/**
 * What the node-local plugins say of each node for one template. Placing a replica changes one node, so the next
 * replica asks them about that node alone.
 */
export class LocalResults {
  readonly room: Room;
  private readonly scorers: readonly WeightedScorer[];
  private readonly filters: Filter[];
  private readonly verdicts: Uint8Array;

  /** `scorers` are those that do not rescale, and so need not see the other nodes. */
  constructor(filters: Filter[], scorers: readonly WeightedScorer[], slots: number, room?: Room) {
    this.room = room?.verdicts.length === slots ? room : roomFor(slots);
    this.verdicts = this.room.verdicts.fill(UNKNOWN);
    this.filters = filters;
    this.scorers = scorers;
  }

  forget(slots: Iterable<number>): void {
    for (const slot of slots) this.verdicts[slot] = UNKNOWN;
  }

  fits(slot: number): boolean {
    if (this.verdicts[slot] === UNKNOWN) this.verdicts[slot] = passesAll(this.filters, slot) ? FITS : REJECTED;
    return this.verdicts[slot] !== REJECTED;
  }

  /** Starts each feasible node's total with the points that need no rescaling. */
  startTotals(feasible: Int32Array, totals: Float64Array): void {
    const { verdicts, points, unscored } = this.room;
    const count = takeUnscored(feasible, verdicts, unscored);
    if (count > 0) {
      const slots = unscored.subarray(0, count);
      const scores = this.room.scores.subarray(0, count);
      totals.fill(0, 0, count);
      for (const { scorer, weight } of this.scorers) {
        scorer.score(slots, scores);
        addWeighted(totals, scores, weight);
      }
      for (let i = 0; i < count; i++) points[slots[i]!] = totals[i]!;
    }
    gather(points, feasible, totals);
  }
}

function takeUnscored(feasible: Int32Array, verdicts: Uint8Array, unscored: Int32Array): number {
  let count = 0;
  for (let i = 0; i < feasible.length; i++) {
    const slot = feasible[i]!;
    if (verdicts[slot] === SCORED) continue;
    verdicts[slot] = SCORED;
    unscored[count++] = slot;
  }
  return count;
}

function gather(bySlot: Float64Array, slots: Int32Array, byPosition: Float64Array): void {
  for (let i = 0; i < slots.length; i++) byPosition[i] = bySlot[slots[i]!]!;
}
