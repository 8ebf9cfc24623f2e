// The figures behind the sentences, the bars and the card.

import { type Explanation, type NodeExplanation, SCORE_TOPICS, type ScorePlugin } from "../../model/explanation.ts";
import type { Rejection } from "../../model/rejection.ts";

export type ScoredNode = NodeExplanation & { total: number };

export function pointsOf(node: NodeExplanation, plugin: ScorePlugin): number {
  return node.scores[plugin.name]?.weighted ?? 0;
}

export function isScored(node: NodeExplanation): node is ScoredNode {
  return node.total !== null;
}

/** Best first, with the winner ahead of those that it tied with. */
export function rankNodes({ nodes, node: winner }: Explanation): ScoredNode[] {
  return nodes
    .filter(isScored)
    .sort((a, b) => b.total - a.total || Number(b.name === winner) - Number(a.name === winner));
}

/** A plugin that gives every node the same cannot have decided anything. The user's own rules come first. */
export function splitPlugins({ nodes, plugins }: Explanation): { deciding: ScorePlugin[]; equal: ScorePlugin[] } {
  const scored = nodes.filter(isScored);
  const ordered = SCORE_TOPICS.flatMap((topic) => plugins.filter((plugin) => plugin.topic === topic));
  const deciding = ordered.filter((plugin) =>
    scored.some((node) => pointsOf(node, plugin) !== pointsOf(scored[0]!, plugin)),
  );
  return { deciding, equal: ordered.filter((plugin) => !deciding.includes(plugin)) };
}

export interface RejectionGroup extends Rejection {
  nodes: string[];
}

/** The commonest reason first. A node with several reasons is in several groups. */
export function groupRejections({ nodes }: Explanation): RejectionGroup[] {
  const groups = new Map<string, RejectionGroup>();
  for (const { name, rejections, sampled } of nodes) {
    if (!sampled) continue;
    for (const { plugin, reason, cause } of rejections) {
      const group = groups.get(reason) ?? { plugin, reason, cause, nodes: [] };
      group.nodes.push(name);
      groups.set(reason, group);
    }
  }
  return [...groups.values()].sort((a, b) => b.nodes.length - a.nodes.length);
}
