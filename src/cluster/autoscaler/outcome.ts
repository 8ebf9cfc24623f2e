import type { LoopReport } from "../../model/autoscaler.ts";
import { groupBy, sumOf } from "../../model/collections.ts";
import type { AutoscalerLoop, AutoscalerVerdict, Outcome } from "../../model/outcome.ts";
import type { StartScaler } from "../results/simulation.ts";
import { Autoscaler } from "./autoscaler.ts";
import { nodeWords } from "./node-words.ts";
import { HALTED, podWords } from "./pod-words.ts";
import type { Settings } from "./settings.ts";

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
function distinctLoops(reports: readonly LoopReport[]): AutoscalerLoop[] {
  const loops = reports.map(loopOf);
  const verdicts = loops.map(({ time, ...verdict }) => JSON.stringify(verdict));
  return loops.filter((_, at) => verdicts[at] !== verdicts[at - 1]);
}

function verdictsOf(report: LoopReport, settings: Settings): AutoscalerVerdict[] {
  if (report.halted) return [{ pods: [], nodes: [], text: HALTED }];
  const worded = report.nodes.map((verdict) => ({ ...verdict, ...nodeWords(verdict, settings) }));
  const onNodes = [...groupBy(worded, ({ text }) => text).values()].map((alike): AutoscalerVerdict => {
    const { text, remedy, reason } = alike[0]!;
    return { pods: [], nodes: alike.map(({ node }) => node), text, reason, ...(remedy && { remedy }) };
  });
  const onPods = podWords(report, settings).map(
    ({ pods, text, remedy, message }): AutoscalerVerdict => ({
      pods,
      nodes: [],
      text,
      ...(remedy && { remedy }),
      ...(message && { reason: message }),
    }),
  );
  return [...onNodes, ...onPods];
}

function outcomeOf({ reports, context }: Autoscaler): Partial<Outcome> {
  const last = reports.at(-1);
  return last ? { autoscaler: distinctLoops(reports), autoscalerVerdicts: verdictsOf(last, context.settings) } : {};
}

export const startAutoscaler: StartScaler = (plane) => {
  const autoscaler = Autoscaler.of(plane);
  return autoscaler && { scaler: autoscaler, results: () => ({ autoscaler, outcome: outcomeOf(autoscaler) }) };
};
