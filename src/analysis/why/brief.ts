// A decision in one sentence that can be read from the back of a room.
import type { Explanation, NodeExplanation } from "../../model/explanation.ts";
import { bareName, plural } from "../../model/phrase.ts";
import { shortReason } from "../../model/rejection-words.ts";
import { groupRejections, pointsOf, rankNodes } from "./ranking.ts";
import { verdictOf } from "./verdict.ts";
import { nounOf } from "./words.ts";

/** The largest gain and the largest loss. */
function mainCause({ plugins }: Explanation, ahead: NodeExplanation, behind: NodeExplanation): string {
  const gaps = plugins
    .map((plugin) => ({ noun: nounOf(plugin), gap: pointsOf(ahead, plugin) - pointsOf(behind, plugin) }))
    .sort((a, b) => b.gap - a.gap);
  const [gain, loss] = [gaps[0]!, gaps.at(-1)!];
  return `mostly on ${gain.noun}${loss.gap < 0 ? `, despite ${loss.noun}` : ""}`;
}

export function briefOf(explanation: Explanation): string {
  const { basis, node, preemption } = explanation;
  const pod = bareName(explanation.pod);
  if (preemption || basis === "nominated") return verdictOf(explanation);
  if (basis === "only-fit") return `${pod} lands on ${node}, the only node that fits.`;
  if (basis === "no-fit") {
    const reasons = new Set(groupRejections(explanation).map(({ cause }) => shortReason(cause)));
    return `${pod} fits on no node${reasons.size > 0 ? `: ${[...reasons].slice(0, 3).join(", ")}` : ""}.`;
  }
  const [winner, ...others] = rankNodes(explanation);
  const next = others.find(({ total }) => total < winner!.total);
  if (!winner || !next) return `${pod} lands on ${node}, in a tie of every node that fits.`;
  const lead = plural(winner.total - next.total, "point");
  return `${pod} lands on ${node}, ${lead} ahead of ${next.name}, ${mainCause(explanation, winner, next)}.`;
}
