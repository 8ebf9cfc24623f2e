// What a step that is added after the others could act on.
import { type Frame, PENDING } from "../../model/frame.ts";
import { bareName } from "../../model/phrase.ts";
import type { NodeState, Timeline } from "../../model/timeline.ts";
import { zoneOf } from "../../scheduler/node.ts";

/** `namespace/name` as a step writes it: in `default`, the name alone. */
export function stepName(key: string): string {
  return key.startsWith("default/") ? bareName(key) : key;
}

export function workloadName({ workloads }: Timeline, workload: number): string {
  const { namespace, name } = workloads[workload]!;
  return stepName(`${namespace}/${name}`);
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
