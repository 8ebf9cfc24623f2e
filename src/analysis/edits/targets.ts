// What a step that is added after the others could act on.

import { type Frame, PENDING } from "../../model/frame.ts";
import { shortName } from "../../model/phrase.ts";
import type { NodeState, Timeline } from "../../model/timeline.ts";
import { zoneOf } from "../../scheduler/node.ts";

export function workloadName({ workloads }: Timeline, workload: number): string {
  const { namespace, name } = workloads[workload]!;
  return shortName(`${namespace}/${name}`);
}

export function isScalable(kind: string): boolean {
  return kind !== "Pod" && kind !== "DaemonSet";
}

export function podExists({ podNode }: Frame, pod: number): boolean {
  return podNode[pod]! >= 0 || podNode[pod] === PENDING;
}

export function nodesOf({ nodes }: Frame): NodeState[] {
  return nodes.filter((node) => node !== undefined);
}

export function zonesOf(nodes: readonly NodeState[]): string[] {
  return [...new Set(nodes.flatMap(({ labels }) => zoneOf(labels) ?? []))].sort();
}
