// Which disruptions to try.

import type { LiveCluster } from "../../cluster/live-cluster.ts";
import type { ClusterNode, Owner } from "../../cluster/state/pods-and-nodes.ts";
import { groupBy } from "../../model/collections.ts";
import { podsOfKind } from "../../model/kinds.ts";
import { machineOf, poolNameOf } from "../../model/machine.ts";
import { plural, shortName } from "../../model/phrase.ts";
import type { Step } from "../../model/scenario.ts";
import type { NodeState } from "../../model/timeline.ts";
import { providerOf, UPGRADE_PRESETS } from "../../model/upgrade.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { workloadKey } from "../run/placement.ts";
import type { Disruption } from "./disruptions.ts";

export interface Trial {
  disruption: Disruption;
  step: Step;
  /** The workloads that it touches, by index. */
  workloads: ReadonlySet<number>;
  /** The end of its range at which an autoscaled workload stands meanwhile. */
  at?: RangeEnd;
}

export interface RangeEnd {
  workload: number;
  replicas: number;
  isMost: boolean;
  step: Step;
  /** "with web at 2 replicas". */
  words: string;
}

const DISRUPTIVE = ["restart", "drain", "taint", "fail", "upgrade", "resize"];

/** How many steps come before the scenario's first disruption. Trials start from there. */
export function calmSteps(steps: readonly Step[]): number {
  const first = steps.findIndex(
    (step) => DISRUPTIVE.some((verb) => verb in step) || ("delete" in step && step.delete.node !== undefined),
  );
  return first < 0 ? steps.length : first;
}

/** What makes two nodes interchangeable, their pods apart. */
export function likenessOf({ labels, taints, cpu, memory, pods, pool }: NodeState): string {
  return JSON.stringify([{ ...labels, [HOSTNAME]: "" }, taints, cpu, memory, pods, pool]);
}

function rolloutsOf(owners: readonly Owner[]): Trial[] {
  const namesakes = groupBy(owners, ({ record }) => workloadKey(record));
  return owners
    .filter(({ record, pods }) => podsOfKind(record)?.rolls && pods.size > 0)
    .map(({ record, index }): Trial => {
      const key = workloadKey(record);
      const restart = { workload: shortName(key), ...(namesakes.get(key)!.length > 1 && { kind: record.kind }) };
      return { disruption: "rollout", step: { restart }, workloads: new Set([index]) };
    });
}

function workloadsOn(nodes: readonly ClusterNode[]): Set<number> {
  return new Set(nodes.flatMap(({ pods }) => pods.map(({ owner }) => owner.index)));
}

/** Karpenter replaces its own nodes, as drifted ones. A forced drain would hide the budget that holds it up. */
function upgradesOf(nodes: readonly ClusterNode[]): Trial[] {
  return [...groupBy(nodes, ({ state }) => poolNameOf(state))].flatMap(([pool, members]): Trial[] => {
    const { poolLabel } = machineOf(members[0]!.state.labels);
    if (pool === null || poolLabel?.startsWith("karpenter.sh/")) return [];
    const provider = providerOf(poolLabel);
    const upgrade = {
      pool,
      ...(provider && { provider }),
      ...(provider && UPGRADE_PRESETS[provider].force && { force: false }),
    };
    return [{ disruption: "upgrade", step: { upgrade }, workloads: workloadsOn(members) }];
  });
}

/** Every rollout, drain, node loss, zone loss and pool upgrade of the cluster as it stands. */
export function planTrials({ plane: { cluster } }: LiveCluster): Trial[] {
  // Nothing can come of losing an empty node.
  const nodes = cluster.nodes().filter(({ state, pods }) => state.ready && pods.length > 0);
  const zones = [...groupBy(nodes, ({ state }) => zoneOf(state.labels))].filter(([zone]) => zone);
  return [
    ...rolloutsOf(cluster.owners),
    ...nodes.flatMap((target): Trial[] => {
      const [node, workloads] = [target.state.name, workloadsOn([target])];
      return [
        { disruption: "drain", step: { drain: { node } }, workloads },
        { disruption: "nodeLoss", step: { fail: { node } }, workloads },
      ];
    }),
    ...zones.map(
      ([zone, held]): Trial => ({ disruption: "zoneLoss", step: { fail: { zone } }, workloads: workloadsOn(held) }),
    ),
    ...upgradesOf(nodes),
  ];
}

/** The least and the most of each autoscaled workload, where it does not stand there. At 0 there is nothing to disrupt. */
export function rangeEnds({ plane: { cluster } }: LiveCluster): RangeEnd[] {
  return cluster.owners.flatMap((owner) => {
    const { record, index: workload } = owner;
    const { autoscaled, kind } = record;
    if (!autoscaled || (owner.desired() === 0 && autoscaled.staysAtZero && autoscaled.by !== "ScaledObject")) return [];
    const name = shortName(workloadKey(record));
    return [...new Set([Math.max(1, autoscaled.min), autoscaled.max])]
      .filter((replicas) => replicas !== owner.desired() && replicas <= autoscaled.max)
      .map((replicas) => ({
        workload,
        replicas,
        isMost: replicas === autoscaled.max,
        step: { scale: { workload: name, kind, replicas } },
        words: `with ${name} at ${plural(replicas, "replica")}`,
      }));
  });
}

/** Whether the trial touches any of these workloads. */
export function concerns(trial: Trial, workloads: ReadonlySet<number>): boolean {
  for (const workload of trial.workloads) if (workloads.has(workload)) return true;
  return false;
}
