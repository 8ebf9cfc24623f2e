import { addWeighted } from "./arithmetic.ts";
import { Filtering } from "./filtering.ts";
import { LocalResults, type Room, type WeightedScorer } from "./local-results.ts";
import type { PodInfo, PodTemplate } from "./pod.ts";
import type { Profile } from "./profile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

function roomFor(slots: number): Room {
  return {
    feasible: new Int32Array(slots),
    unscored: new Int32Array(slots),
    scores: new Float64Array(slots),
    totals: new Float64Array(slots),
  };
}

/** Moves the slots with the top total to the front, and returns how many they are. */
function keepTop(slots: Int32Array, totals: Float64Array): number {
  let top = totals[0]!;
  let count = 0;
  for (let i = 0; i < totals.length; i++) {
    const total = totals[i]!;
    if (total < top) continue;
    if (total > top) count = 0;
    top = total;
    slots[count++] = slots[i]!;
  }
  return count;
}

/** A profile's plugins, prepared once for a run of replicas. It finds the winners, and leaves the why to `Trace`. */
export class Plan {
  private readonly local: LocalResults;
  private readonly room: Room;
  private readonly filtering: Filtering;
  /** Those that each cycle must run on every feasible node. */
  private readonly scorers: WeightedScorer[] = [];
  private readonly template: PodTemplate;
  private readonly snapshot: Snapshot;
  private readonly derivedGeneration: number;
  private readonly termCount: number;

  /** It takes over the columns of the `previous` plan. */
  constructor(profile: Profile, pod: PodInfo, snapshot: Snapshot, previous?: Plan) {
    this.template = pod.template;
    this.snapshot = snapshot;
    this.derivedGeneration = snapshot.derivedGeneration;
    const localScorers: WeightedScorer[] = [];
    for (const { localKey, score, weight } of profile.scores) {
      const scorer = score.prepare(pod, snapshot);
      if (scorer && !scorer.uniform)
        (localKey && !scorer.normalize ? localScorers : this.scorers).push({ scorer, weight });
    }
    this.local = LocalResults.of(profile, pod, snapshot, localScorers);
    this.room = previous?.room.totals.length === snapshot.slots ? previous.room : roomFor(snapshot.slots);
    this.filtering = new Filtering(profile, pod, snapshot, this.local);
    this.termCount = snapshot.pods.termCount();
  }

  serves({ template }: PodInfo): boolean {
    const { derivedGeneration, pods } = this.snapshot;
    // A claim changes when its first pod lands.
    const isSame = template === this.template && template.claims.length === 0;
    return isSame && derivedGeneration === this.derivedGeneration && pods.termCount() === this.termCount;
  }

  /** Catches up with the pods that have come and gone since the last cycle. */
  begin(): void {
    this.filtering.begin();
  }

  passes(slot: number): boolean {
    return this.filtering.passes(slot);
  }

  /** The next cycle overwrites what this returns. */
  search(start: number): ReturnType<Filtering["search"]> {
    return this.filtering.search(start, this.room.feasible);
  }

  topScorers(feasible: Int32Array): Int32Array {
    const totals = this.room.totals.subarray(0, feasible.length);
    const scores = this.room.scores.subarray(0, feasible.length);
    this.local.startTotals(feasible, this.room);
    for (const { scorer, weight } of this.scorers) {
      if (scorer.skips?.()) continue;
      scorer.score(feasible, scores);
      scorer.normalize?.(scores, feasible);
      addWeighted(totals, scores, weight);
    }
    return feasible.subarray(0, keepTop(feasible, totals));
  }
}
