// Why the winner won, and why another node did not.

import type { Explanation, NodeExplanation, PreemptionExplanation, ScorePlugin } from "../../model/explanation.ts";
import { bareName, listOf, plural } from "../../model/phrase.ts";
import { plainReason } from "../../model/rejection-words.ts";
import { groupRejections, isScored, pointsOf, rankNodes } from "./ranking.ts";
import { nounOf, signed } from "./words.ts";

/** "spreading +160 and balance +24 outweigh pod affinity −200", from the side of `ahead`. */
function tradeOff(plugins: ScorePlugin[], ahead: NodeExplanation, behind: NodeExplanation): string {
  const gaps = plugins
    .map((plugin) => ({ plugin, gap: pointsOf(ahead, plugin) - pointsOf(behind, plugin) }))
    .sort((a, b) => Math.abs(b.gap) - Math.abs(a.gap));
  const side = (sign: number): string[] =>
    gaps.filter(({ gap }) => Math.sign(gap) === sign).map(({ plugin, gap }) => `${nounOf(plugin)} ${signed(gap)}`);
  const [gains, losses] = [side(1), side(-1)];
  const gained = listOf(gains, plugins.length);
  if (losses.length === 0) return gained;
  return `${gained} ${gains.length === 1 ? "outweighs" : "outweigh"} ${listOf(losses, plugins.length)}`;
}

const TIE_BREAKS: Record<Explanation["tieBreak"], string> = {
  seed: "is drawn at random",
  pinned: "is pinned as the winner",
  rotation: "is next in turn",
};

function scoredVerdict(explanation: Explanation): string {
  const { node, tiedWith, tieBreak, plugins } = explanation;
  const ranked = rankNodes(explanation);
  const [winner] = ranked;
  if (!winner) return `No plugin scores the nodes that fit, so ${node} ${TIE_BREAKS[tieBreak]}.`;
  const next = ranked.find(({ total }) => total < winner.total);
  if (!next) {
    const all = ranked.length === 2 ? "Both nodes" : `All ${plural(ranked.length, "node")}`;
    return `${all} that fit tie at ${plural(winner.total, "point")}, and ${node} ${TIE_BREAKS[tieBreak]}.`;
  }
  const tie = tiedWith.length > 0 ? ` (tied with ${listOf(tiedWith, 3)})` : "";
  return `${node}${tie} beats ${next.name} by ${winner.total - next.total}: ${tradeOff(plugins, winner, next)}.`;
}

function noFitVerdict(explanation: Explanation): string {
  const pod = bareName(explanation.pod);
  const count = explanation.nodes.length;
  const [commonest, ...others] = groupRejections(explanation);
  if (count === 0) return `${pod} stays Pending: the cluster has no nodes.`;
  if (!commonest) return `${pod} stays Pending: it was turned away before any node was tried.`;
  const nodesAre = ["the only node is", "both nodes are"][count - 1] ?? `all ${plural(count, "node")} are`;
  const why = others.length === 0 ? "for one reason" : `for ${others.length + 1} reasons`;
  return `${pod} stays Pending: ${nodesAre} ruled out, ${why}.`;
}

function namesOf({ victims }: Pick<PreemptionExplanation, "victims">): string {
  return listOf(victims.map(({ pod }) => bareName(pod)));
}

/** One sentence. */
export function verdictOf(explanation: Explanation): string {
  const { basis, node, preemption } = explanation;
  const pod = bareName(explanation.pod);
  if (preemption) return `${pod} fits nowhere, so it preempts ${namesOf(preemption)} on ${preemption.node}.`;
  switch (basis) {
    case "scored":
      return scoredVerdict(explanation);
    case "only-fit":
      return `${node} is the only node that fits ${pod}, so nothing is scored and no preference counts.`;
    case "nominated":
      return `Preemption cleared ${node} for ${pod}, so it is tried first and nothing is scored.`;
    case "no-fit":
      return noFitVerdict(explanation);
  }
}

/** The scheduler's own spreading surprises people, because no line of their text asks for it. */
export function asideOf(explanation: Explanation): string | undefined {
  const ranked = rankNodes(explanation);
  const [winner] = ranked;
  const next = winner && ranked.find(({ total }) => total < winner.total);
  const spreading = explanation.plugins.find(({ topic, label }) => topic === "spread" && label.includes("built in"));
  if (!next || !spreading || pointsOf(winner, spreading) <= pointsOf(next, spreading)) return undefined;
  return "Kubernetes spreads replicas by default.";
}

export function whyTheseVictims({ priority, victims, spared }: PreemptionExplanation): string {
  const ranks = victims.map(({ pod, priority }) => `${bareName(pod)} (priority ${priority})`);
  const budgets = [...new Set(victims.flatMap(({ budget }) => budget ?? []))];
  return [
    `${listOf(ranks)} ${victims.length === 1 ? "ranks" : "rank"} below its priority of ${priority}, and it cannot fit while ${victims.length === 1 ? "that pod stays" : "any of them stays"}.`,
    spared.length > 0 && `${listOf(spared.map(bareName))} may stay, because it fits beside them.`,
    budgets.length > 0 && `This breaks the disruption budget ${listOf(budgets)}, which preemption may do.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function whyThisNode({ node, reason, alternatives }: PreemptionExplanation): string {
  if (alternatives.length === 0) return `${node} is the only node on which preemption makes room.`;
  const others = alternatives.map((other) => `${other.node} (${namesOf(other)})`);
  return `${node} is chosen because ${reason}. It would also have worked on ${listOf(others, 3)}.`;
}

/** Where a node stands, in a few words: "22 behind node-4". */
export function rankOf(explanation: Explanation, node: NodeExplanation): string {
  const winner = explanation.nodes.find(({ name }) => name === explanation.node);
  if (node === winner) return explanation.tiedWith.length > 0 ? "wins the tie" : "wins";
  if (node.name === explanation.preemption?.node) return "cleared by preemption";
  if (!node.sampled) return "not sampled";
  if (node.rejections.length > 0) return "rejected";
  if (!isScored(node) || !winner || !isScored(winner)) return "not scored";
  return node.total === winner.total
    ? `tied with ${winner.name}`
    : `${winner.total - node.total} behind ${winner.name}`;
}

/** Why the pod is not on this node: every blocker, or the points missing and where they went. */
export function whyNot(explanation: Explanation, node: NodeExplanation): string {
  const winner = explanation.nodes.find(({ name }) => name === explanation.node);
  const blockers = node.rejections.map(({ cause }) => plainReason(cause)).join("; ");
  if (node === winner) return verdictOf(explanation);
  if (explanation.basis === "nominated") return `${node.name} was not tried: preemption had cleared ${winner?.name}.`;
  if (!node.sampled) {
    const anyway = blockers ? ` It would have been ruled out: ${blockers}.` : "";
    return `${node.name} was never looked at: on a large cluster the scheduler stops once enough nodes fit.${anyway}`;
  }
  if (blockers) return `${node.name} is ruled out: ${blockers}.`;
  if (!isScored(node) || !winner || !isScored(winner)) return `${node.name} was not scored.`;
  if (node.total === winner.total)
    return `${node.name} is just as good: it ties at ${node.total}, and ${winner.name} ${TIE_BREAKS[explanation.tieBreak]}.`;
  return `${node.name} is ${plural(winner.total - node.total, "point")} short. For ${winner.name}, ${tradeOff(explanation.plugins, winner, node)}.`;
}
