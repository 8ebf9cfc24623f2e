import type { LoopReport } from "../../model/autoscaler.ts";
import { groupBy, sumOf } from "../../model/collections.ts";
import type { AutoscalerLoop } from "../../model/outcome.ts";

function loopOf({ time, growth, pending, nodes, removed }: LoopReport): AutoscalerLoop {
  const byPool = [...groupBy(growth, ({ pool }) => pool)];
  const kept = nodes.filter(({ unneeded }) => !unneeded);
  return {
    scaleUp: Object.fromEntries(byPool.map(([pool, groups]) => [pool, sumOf(groups, (group) => group.nodes.length)])),
    noScaleUp: Object.fromEntries(
      pending.flatMap(({ pods, message }) => (message === undefined ? [] : pods.map((pod) => [pod, message]))),
    ),
    unneeded: nodes.filter(({ unneeded }) => unneeded).map(({ node }) => node),
    kept: Object.fromEntries(kept.map(({ node, reason, pod }) => [node, pod ? { reason, pod } : { reason }])),
    added: growth.flatMap((group) => group.nodes),
    removed,
    time,
  };
}

/** The first loop, then each whose verdict differs from the one before. */
export function distinctLoops(reports: readonly LoopReport[]): AutoscalerLoop[] {
  const loops = reports.map(loopOf);
  const verdicts = loops.map(({ time, ...verdict }) => JSON.stringify(verdict));
  return loops.filter((_, at) => verdicts[at] !== verdicts[at - 1]);
}
