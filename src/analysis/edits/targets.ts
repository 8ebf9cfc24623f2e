// What a step that is added after the others could act on.

import { type Frame, PENDING } from "../../model/frame.ts";
import { podsOfKind } from "../../model/kinds.ts";
import { shortName } from "../../model/phrase.ts";
import type { NodeState, Timeline, WorkloadRecord } from "../../model/timeline.ts";
import { zoneOf } from "../../scheduler/node.ts";

export function workloadName({ workloads }: Timeline, workload: number): string {
  const { namespace, name } = workloads[workload]!;
  return shortName(`${namespace}/${name}`);
}

/** What a step says to mean that workload: its kind too, where another has the same name. */
export function workloadRef(timeline: Timeline, workload: number): { workload: string; kind?: string } {
  const { namespace, name, kind } = timeline.workloads[workload]!;
  const hasNamesake = timeline.workloads.some(
    (other) => other.name === name && other.namespace === namespace && other.kind !== kind,
  );
  return { workload: workloadName(timeline, workload), ...(hasNamesake && { kind }) };
}

export function isScalable(record: WorkloadRecord): boolean {
  return podsOfKind(record)?.replicas !== undefined;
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

/** Those with a node that is down, and those whose nodes were all removed after they had failed. */
export function failedZones({ nodeChanges }: Timeline, frame: Frame): string[] {
  const present = zonesOf(nodesOf(frame));
  const emptied = zonesOf(nodeChanges.filter(({ ready }) => !ready)).filter((zone) => !present.includes(zone));
  return [...zonesOf(nodesOf(frame).filter(({ ready }) => !ready)), ...emptied].sort();
}
