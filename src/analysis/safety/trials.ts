// Which disruptions to try: all of them on a small cluster, and a telling sample on a large one.

import type { ClusterState, PodState } from "../../cluster/results/cluster-state.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import { groupBy } from "../../model/collections.ts";
import { shortName } from "../../model/phrase.ts";
import type { Step } from "../../model/scenario.ts";
import type { NodeState, WorkloadRecord } from "../../model/timeline.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { workloadKey } from "../run/placement.ts";

import type { Disruption } from "./disruptions.ts";

export interface Trial {
  disruption: Disruption;
  step: Step;
  /** The workloads that it touches, by index. */
  workloads: ReadonlySet<number>;
}

export interface TrialPlan {
  trials: Trial[];
  /** What was tried of what there is, where that is not all. */
  sampled: { noun: string; tried: number; of: number }[];
}

const DISRUPTIVE = ["restart", "delete", "drain", "taint", "fail"];
const ROLLED = ["Deployment", "StatefulSet", "DaemonSet"];

/** How many steps come before the scenario's first disruption. Trials start from there. */
export function calmSteps(steps: readonly Step[]): number {
  const first = steps.findIndex((step) => DISRUPTIVE.some((verb) => verb in step));
  return first < 0 ? steps.length : first;
}

/** What makes two nodes interchangeable, their pods apart. */
export function likenessOf({ labels, taints, cpu, memory, pods, pool }: NodeState): string {
  return JSON.stringify([{ ...labels, [HOSTNAME]: "" }, taints, cpu, memory, pods, pool]);
}

interface Target {
  node: NodeState;
  pods: PodState[];
}

/** One of each group of like nodes, the fullest first, and before all those that hold a workload not yet seen. */
function sampleOf(targets: readonly Target[], most: number): Target[] {
  if (targets.length <= most) return [...targets];
  const like = groupBy(
    targets,
    ({ node, pods }) => `${likenessOf(node)} ${pods.map(({ workload }) => workload).sort()}`,
  );
  const fullest = [...like.values()].map((group) => group[0]!).sort((a, b) => b.pods.length - a.pods.length);
  const seen = new Set<number>();
  const byNovelty = groupBy(fullest, ({ pods }) => {
    const before = seen.size;
    for (const { workload } of pods) seen.add(workload);
    return seen.size > before;
  });
  return [...(byNovelty.get(true) ?? []), ...(byNovelty.get(false) ?? [])].slice(0, most);
}

/** Workloads with rules about other pods come first, since theirs are the rollouts that stick. */
function rolloutsOf(simulation: Simulation, { pods }: ClusterState): Trial[] {
  const { workloads } = simulation.timeline();
  const namesakes = groupBy(workloads, workloadKey);
  const restartOf = (record: WorkloadRecord): Step => {
    const key = workloadKey(record);
    return { restart: { workload: shortName(key), ...(namesakes.get(key)!.length > 1 && { kind: record.kind }) } };
  };
  return [...groupBy(pods, ({ workload }) => workload)]
    .filter(([workload]) => ROLLED.includes(workloads[workload]!.kind))
    .sort(([, a], [, b]) => b[0]!.template.rules.length - a[0]!.template.rules.length)
    .map(([workload]) => ({
      disruption: "rollout",
      step: restartOf(workloads[workload]!),
      workloads: new Set([workload]),
    }));
}

/** About `most` trials on the cluster as it is at a position, and at least one of each disruption. */
export function planTrials(simulation: Simulation, position: number, most: number): TrialPlan {
  const clusterState = simulation.clusterState(position);
  const residents = groupBy(clusterState.pods, ({ node }) => node);
  // Nothing can come of losing an empty node.
  const targets = clusterState.nodes.flatMap((node): Target[] => {
    const pods = residents.get(node.name);
    return pods && node.ready ? [{ node, pods }] : [];
  });
  const zones = [...groupBy(targets, ({ node }) => zoneOf(node.labels))].filter(([zone]) => zone);
  const rollouts = rolloutsOf(simulation, clusterState);
  const share = (spare: number, wanted: number): number => Math.min(wanted, Math.max(1, Math.floor(spare)));
  const fits = zones.length + rollouts.length + 2 * targets.length <= most;
  const zoneCount = fits ? zones.length : share(most / 4, zones.length);
  const rolloutCount = share(Math.max((most - zoneCount) / 2, most - zoneCount - 2 * targets.length), rollouts.length);
  const nodes = sampleOf(targets, share((most - zoneCount - rolloutCount) / 2, targets.length));

  const on = (held: readonly Target[]): Set<number> =>
    new Set(held.flatMap(({ pods }) => pods.map(({ workload }) => workload)));
  const trials: Trial[] = [
    ...rollouts.slice(0, rolloutCount),
    ...nodes.flatMap((target): Trial[] => [
      { disruption: "drain", step: { drain: { node: target.node.name } }, workloads: on([target]) },
      { disruption: "nodeLoss", step: { fail: { node: target.node.name } }, workloads: on([target]) },
    ]),
    ...zones
      .slice(0, zoneCount)
      .map(([zone, held]): Trial => ({ disruption: "zoneLoss", step: { fail: { zone } }, workloads: on(held) })),
  ];
  const counts = [
    { noun: "rollout", tried: rolloutCount, of: rollouts.length },
    { noun: "node", tried: nodes.length, of: targets.length },
    { noun: "zone", tried: zoneCount, of: zones.length },
  ];
  return { trials, sampled: counts.filter(({ tried, of }) => tried < of) };
}
