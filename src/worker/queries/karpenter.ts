import { type FunnelStep, funnelOf } from "../../analysis/karpenter/funnel.ts";
import { type KarpenterOverview, type LaunchRow, launchRow, overviewOf } from "../../analysis/karpenter/overview.ts";
import {
  type KarpenterNodeRow,
  type PreferenceCost,
  preferenceCostOf,
  verdictsOf,
} from "../../analysis/karpenter/verdicts.ts";
import { type KarpenterPodWords, podWords } from "../../cluster/karpenter/words/pod-words.ts";
import type { Task } from "../../model/task.ts";
import type { ShownRun } from "../loaded-source.ts";

export function overview({ simulation }: ShownRun): KarpenterOverview | undefined {
  return simulation.karpenter && overviewOf(simulation, simulation.karpenter);
}

export function* verdicts({ simulation: { karpenter } }: ShownRun): Task<KarpenterNodeRow[]> {
  return karpenter ? yield* verdictsOf(karpenter) : [];
}

export function preferenceCost({ manifest, simulation }: ShownRun): Task<PreferenceCost | undefined> {
  return preferenceCostOf(manifest.objects, simulation);
}

export function funnel({ simulation: { karpenter } }: ShownRun, node: string): FunnelStep[] {
  const launch = karpenter?.reports.flatMap(({ launches }) => launches).find((each) => each.node === node);
  return launch ? funnelOf(launch) : [];
}

/** Karpenter's first word on a pod after a decision that found it no node. */
export function answerTo({ simulation }: ShownRun, decision: number): LaunchRow | KarpenterPodWords | undefined {
  const [key, position] = [
    simulation.outcome.decisions[decision]?.pod,
    simulation.timeline().decisionEvents[decision] ?? 0,
  ];
  for (const report of simulation.karpenter?.reports ?? []) {
    if (report.position <= position || key === undefined) continue;
    const launch = report.launches.find(({ claim }) => claim.pods.some((pod) => pod.key === key));
    if (launch) return launchRow(launch, report.time);
    const words = podWords(report).find(({ pods }) => pods.includes(key));
    if (words) return { ...words, pods: [key] };
  }
  return undefined;
}
