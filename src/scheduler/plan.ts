// Finds the winners of schedulePod in pkg/scheduler/schedule_one.go without asking every plugin about every node.
// It is right as long as these hold. plan.test.ts holds it against `Trace`, which takes no short cut.
//
// 1. A prepared filter or scorer reads the snapshot's live columns and tallies, and copies none. What it does fix when
//    it is prepared depends only on what `serves` compares: the template, a claim, the nodes and the affinity terms.
// 2. A plugin with a `localKey` judges a node by that key, the node and the node's own pods. So its points stand until
//    the slot turns up in `Snapshot.changedSlots`.
// 3. Every other plugin gives peers the same verdict and raw score (see peers.ts). So among peers the totals differ by
//    the local points alone, and only those with the most can win.
// 4. `normalize` depends on the least and the greatest raw score, never on how many nodes have each. So one sample of
//    each set of peers is rescaled as all the feasible nodes would be.
// 5. Local points are never negative, which leaves room for REJECTED and UNJUDGED in the same column.
import { sumOf } from "../model/collections.ts";
import type { NeverSaved } from "../model/undo-log.ts";
import { maxOf } from "./arithmetic.ts";
import { Filtering, type Search } from "./filtering.ts";
import { LocalResults, REJECTED, UNJUDGED, type WeightedScorer } from "./local-results.ts";
import type { PodInfo } from "./node.ts";
import { PeerIndex } from "./peers.ts";
import type { PodTemplate } from "./pod.ts";
import type { Profile } from "./profile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

/** Columns for one cycle's work, which plans hand on so that a cycle allocates next to nothing. */
class ScratchColumns {
  readonly feasible: Int32Array;
  private readonly totals: Float64Array;
  private readonly scores: Float64Array;
  private readonly rows: { totals: Float64Array; scores: Float64Array }[] = [];

  constructor(slots: number) {
    this.feasible = new Int32Array(slots);
    this.totals = new Float64Array(slots);
    this.scores = new Float64Array(slots);
  }

  rowsOf(count: number): { totals: Float64Array; scores: Float64Array } {
    this.rows[count] ??= { totals: this.totals.subarray(0, count), scores: this.scores.subarray(0, count) };
    return this.rows[count];
  }
}

/** A profile's plugins, prepared once for a run of replicas. It finds the winners, and leaves the why to `Trace`. */
export class Plan implements NeverSaved {
  readonly neverSaved = true;
  private readonly local: LocalResults;
  /** The filters and scorers that look beyond the node. */
  private readonly filtering: Filtering;
  private readonly scorers: WeightedScorer[] = [];
  private readonly peers: PeerIndex;
  private readonly scratch: ScratchColumns;
  /** Of the last search's feasible nodes, one for each set of peers. */
  private samples: number[] = [];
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
    this.scratch =
      previous?.scratch.feasible.length === snapshot.slots ? previous.scratch : new ScratchColumns(snapshot.slots);
    this.filtering = new Filtering(profile, pod, snapshot, "beyond the node");
    this.peers = new PeerIndex([...this.filtering.filters, ...this.scorers.map(({ scorer }) => scorer)], snapshot);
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
    this.local.catchUp();
    this.peers.catchUp();
    this.filtering.begin();
  }

  /** Tells whether the nodes and all that the filters count are still as now. Undefined if a filter does not say. */
  watchCounts(): (() => boolean) | undefined {
    const { snapshot, derivedGeneration, filtering } = this;
    if (!filtering.filters.every(({ reads }) => reads)) return undefined;
    const counts = filtering.filters.flatMap(({ reads = [] }) => reads.filter((reading) => "byDomain" in reading));
    const changes = (): number => sumOf(counts, (each) => each.changes);
    const before = changes();
    return () => snapshot.derivedGeneration === derivedGeneration && changes() === before;
  }

  passes(slot: number): boolean {
    return this.local.judge(slot) !== REJECTED && this.filtering.passes(slot);
  }

  /** Finds what `Filtering.search` would, asking once for all peers. The next cycle overwrites what it returns. */
  search(start: number): Search {
    const { filtering, local } = this;
    const { feasible } = this.scratch;
    const { order, wanted } = filtering;
    const { points } = local;
    const { bySlot } = this.peers;
    const samples: number[] = [];
    let at = start % Math.max(1, order.length);
    let found = 0;
    let examined = 0;
    for (; examined < order.length; examined++) {
      const slot = order[at]!;
      if (++at === order.length) at = 0;
      const peers = bySlot[slot] ?? this.peers.sort(slot);
      if (peers.metBy !== samples) {
        peers.metBy = samples;
        peers.pass = filtering.passes(slot);
        peers.best = REJECTED;
      }
      if (!peers.pass) continue;
      const own = points[slot] === UNJUDGED ? local.judge(slot) : points[slot]!;
      if (own === REJECTED) continue;
      if (found === wanted) break;
      feasible[found++] = slot;
      if (own <= peers.best) continue;
      if (peers.best === REJECTED) samples.push(slot);
      peers.best = own;
    }
    this.samples = samples;
    return { feasible: feasible.subarray(0, found), examined };
  }

  /** Rescaling depends only on the least and the most, which the samples have among them. */
  topScorers(feasible: Int32Array): Int32Array {
    const { samples, scorers } = this;
    const { bySlot } = this.peers;
    const { totals, scores } = this.scratch.rowsOf(samples.length);
    for (let i = 0; i < samples.length; i++) totals[i] = bySlot[samples[i]!]!.best;
    for (let n = 0; n < scorers.length; n++) {
      const { scorer, weight } = scorers[n]!;
      if (scorer.begin?.(feasible) === false) continue;
      for (let i = 0; i < samples.length; i++) scores[i] = scorer.score(samples[i]!);
      scorer.normalize?.(scores, samples);
      for (let i = 0; i < totals.length; i++) totals[i]! += weight * scores[i]!;
    }
    const top = maxOf(totals);
    for (let i = 0; i < samples.length; i++) bySlot[samples[i]!]!.win = totals[i] === top;
    return feasible.subarray(0, keepWinners(feasible, bySlot, this.local.points));
  }
}

/** Moves the best of the winning peers to the front, and returns how many they are. */
function keepWinners(slots: Int32Array, bySlot: PeerIndex["bySlot"], points: Float64Array): number {
  let count = 0;
  for (let i = 0; i < slots.length; i++) {
    const slot = slots[i]!;
    const { win, best } = bySlot[slot]!;
    if (win && points[slot] === best) slots[count++] = slot;
  }
  return count;
}
