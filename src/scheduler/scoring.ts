import { addWeighted } from "./arithmetic.ts";
import type { LocalResults } from "./local-results.ts";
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

/** Every plugin's scores, worked out afresh. */
export function traceScores(profile: Profile, pod: PodInfo, snapshot: Snapshot, feasible: Int32Array): ScoreTrace[] {
  return profile.scores.flatMap((plugin) => {
    const scorer = plugin.score.prepare(pod, snapshot, feasible);
    if (!scorer) return [];
    const raw = new Float64Array(feasible.length);
    scorer.score(feasible, raw);
    const normalized = raw.slice();
    scorer.normalize?.(normalized);
    return { plugin, scorer, raw, normalized };
  });
}

/** The feasible nodes' totals, less what is equal on every node. The next cycle overwrites them. */
export function totalScores(
  profile: Profile,
  pod: PodInfo,
  snapshot: Snapshot,
  feasible: Int32Array,
  local: LocalResults,
): Float64Array {
  const totals = local.room.totals.subarray(0, feasible.length);
  const scores = local.room.scores.subarray(0, feasible.length);
  const add = (scorer: Scorer | undefined, weight: number): void => {
    if (!scorer) return;
    scorer.score(feasible, scores);
    scorer.normalize?.(scores);
    addWeighted(totals, scores, weight);
  };
  local.startTotals(feasible, totals);
  for (const { scorer, weight } of local.rescaled) add(scorer, weight);
  for (const { nodeLocal, score, weight } of profile.scores)
    if (!nodeLocal) add(score.prepare(pod, snapshot, feasible), weight);
  return totals;
}
