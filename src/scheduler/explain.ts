import { sumOf } from "../model/collections.ts";
import type { Explanation, NodeBreakdown, NodeExplanation, Score } from "../model/explanation.ts";
import { Filtering } from "./filtering.ts";
import type { NodeInfo, PodInfo } from "./node.ts";
import type { Scorer } from "./plugin.ts";
import type { Profile } from "./profile.ts";
import type { Attempt } from "./scheduler.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";

/** One plugin's scores, by position among the feasible nodes. */
interface ScoreTrace {
  plugin: Profile["scores"][number];
  scorer: Scorer;
  raw: Float64Array;
  normalized: Float64Array;
}

function traceScores(profile: Profile, pod: PodInfo, snapshot: Snapshot, feasible: Int32Array): ScoreTrace[] {
  const slots = [...feasible];
  return profile.scores.flatMap((plugin) => {
    const scorer = plugin.score.prepare(pod, snapshot);
    if (!scorer || scorer.begin?.(feasible) === false) return [];
    const raw = Float64Array.from(slots, scorer.score);
    const normalized = raw.slice();
    scorer.normalize?.(normalized, slots);
    return { plugin, scorer, raw, normalized };
  });
}

/** One cycle run again on the snapshot that it saw, keeping what scheduling throws away. */
export class Trace {
  private readonly filtering: Filtering;
  private readonly sampled = new Set<number>();
  /** Each scored slot's position in the traces. */
  private readonly positions = new Map<number, number>();
  private readonly traces: ScoreTrace[] = [];
  private readonly profile: Profile;
  private readonly pod: PodInfo;
  private readonly snapshot: Snapshot;
  private readonly attempt: Attempt;

  constructor(profile: Profile, pod: PodInfo, snapshot: Snapshot, attempt: Attempt) {
    this.profile = profile;
    this.pod = pod;
    this.snapshot = snapshot;
    this.attempt = attempt;
    this.filtering = new Filtering(profile, pod, snapshot);
    if (attempt.favored === "nominated" && attempt.node) {
      this.sampled.add(attempt.node.slot);
      return;
    }
    const { feasible, examined } = this.filtering.search(attempt.start);
    const { order } = this.filtering;
    // A node that a PreFilter ruled out was rejected, not passed over.
    for (const { slot } of snapshot.nodes()) this.sampled.add(slot);
    for (let i = examined; i < order.length; i++) this.sampled.delete(order[(attempt.start + i) % order.length]!);
    if (feasible.length < 2) return;
    feasible.forEach((slot, position) => {
      this.positions.set(slot, position);
    });
    this.traces = traceScores(profile, pod, snapshot, feasible);
  }

  explanation(decision: number): Explanation {
    const { node, message, preemption, favored } = this.attempt;
    const { maxScore, rotatesTies } = this.profile.release;
    const nodes = this.snapshot.nodes().map((other) => this.explainNode(other));
    const winner = nodes.find(({ name }) => name === node?.state.name);
    const tied = nodes.filter((other) => other !== winner && other.total !== null && other.total === winner?.total);
    const unpinned = rotatesTies ? "rotation" : "seed";
    return {
      decision,
      pod: this.pod.key,
      node: winner?.name ?? null,
      basis: this.basis(),
      message,
      tiedWith: tied.map(({ name }) => name),
      tieBreak: favored === "pinned" ? "pinned" : unpinned,
      maxScore,
      plugins: this.traces.map(({ plugin: { name, weight, score }, scorer }) => ({
        name,
        topic: score.topic,
        label: scorer.label,
        weight,
        rescaled: scorer.normalize !== undefined,
      })),
      nodes,
      preemption: preemption?.explanation,
    };
  }

  breakdown(name: string): NodeBreakdown {
    const slot = this.snapshot.nodeNamed(name)?.slot;
    if (slot === undefined) return { name, rejections: [], terms: {} };
    const traces = this.positions.has(slot) ? this.traces : [];
    return {
      name,
      rejections: this.filtering.breakdownOf(slot),
      terms: Object.fromEntries(traces.map(({ plugin, scorer }) => [plugin.name, scorer.terms(slot)])),
    };
  }

  private basis(): Explanation["basis"] {
    if (!this.attempt.node) return "no-fit";
    if (this.attempt.favored === "nominated") return "nominated";
    return this.positions.size > 0 ? "scored" : "only-fit";
  }

  private explainNode({ slot, state }: NodeInfo): NodeExplanation {
    const position = this.positions.get(slot);
    const sampled = this.sampled.has(slot);
    const scores: Record<string, Score> = {};
    if (position !== undefined)
      for (const { plugin, raw, normalized } of this.traces) {
        const [{ name, weight }, score] = [plugin, normalized[position]!];
        scores[name] = { raw: raw[position]!, normalized: score, weight, weighted: score * weight };
      }
    return {
      name: state.name,
      rejections: sampled ? this.filtering.rejectionsOf(slot).map(({ evidence, ...rejection }) => rejection) : [],
      sampled,
      scores,
      total: position === undefined ? null : sumOf(Object.values(scores), ({ weighted }) => weighted),
    };
  }
}
