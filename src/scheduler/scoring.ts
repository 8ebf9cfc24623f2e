import type { Scorer } from "./plugin.ts";
import type { PodInfo } from "./pod.ts";
import type { Profile } from "./profile.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

/** One plugin's scores, by position among the feasible nodes. */
export interface ScoreTrace {
  plugin: Profile["scores"][number];
  scorer: Scorer;
  raw: Float64Array;
  normalized: Float64Array;
}

function fill(scores: Float64Array, scorer: Scorer, feasible: Int32Array): void {
  for (let i = 0; i < scores.length; i++) scores[i] = scorer.score(feasible[i]!);
}

function addWeighted(totals: Float64Array, scores: Float64Array, weight: number): void {
  for (let i = 0; i < scores.length; i++) totals[i]! += weight * scores[i]!;
}

/** The feasible nodes' totals. Without `traces` to fill, what is equal on every node is left out. */
export function scoreNodes(
  profile: Profile,
  pod: PodInfo,
  snapshot: Snapshot,
  feasible: Int32Array,
  traces?: ScoreTrace[],
): Float64Array {
  const totals = snapshot.scratch.totals.subarray(0, feasible.length).fill(0);
  const scores = snapshot.scratch.scores.subarray(0, feasible.length);
  for (const plugin of profile.scores) {
    const scorer = plugin.score.prepare(pod, snapshot, feasible);
    if (!scorer || (scorer.uniform && !traces)) continue;
    fill(scores, scorer, feasible);
    const raw = traces && scores.slice();
    scorer.normalize?.(scores);
    if (raw) traces.push({ plugin, scorer, raw, normalized: scores.slice() });
    addWeighted(totals, scores, plugin.weight);
  }
  return totals;
}
