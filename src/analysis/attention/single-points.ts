// Workloads that the loss of one node or one zone would take down.
import { groupBy } from "../../model/collections.ts";
import { frameAt, isAvailable } from "../../model/frame.ts";
import type { Timeline } from "../../model/timeline.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { workloadKey } from "../run/placement.ts";
import type { Concern } from "./concern.ts";

/** These serve nobody through replicas: they run to an end, or belong to their node. */
const UNREPLICATED = new Set(["Pod", "Node", "DaemonSet", "Job", "CronJob"]);

export function singlePoints(timeline: Timeline): Concern<"one-node" | "one-zone" | "one-replica">[] {
  const frame = frameAt(timeline);
  const hasZones = new Set(frame.nodes.flatMap((node) => (node && zoneOf(node.labels)) ?? [])).size > 1;
  const available = [...timeline.pods.workload.keys()].filter((pod) => isAvailable(frame, pod));
  const byWorkload = groupBy(available, (pod) => timeline.pods.workload[pod]!);
  return [...byWorkload].flatMap(([workload, pods]): ReturnType<typeof singlePoints> => {
    const record = timeline.workloads[workload]!;
    if (UNREPLICATED.has(record.kind)) return [];
    const hosts = [...new Set(pods.map((pod) => frame.nodes[frame.podNode[pod]!]!))];
    const about = (kind: string) => ({ key: `${kind} ${record.kind} ${workloadKey(record)}`, workload, pod: pods[0] });
    const [node, zone, replicas] = [hosts[0]!.name, zoneOf(hosts[0]!.labels), pods.length];
    if (replicas === 1) return [{ kind: "one-replica", ...about("one-replica"), node }];
    if (hosts.length === 1) return [{ kind: "one-node", ...about("one-node"), node, replicas }];
    const isInOneZone = hasZones && zone !== undefined && hosts.every(({ labels }) => zoneOf(labels) === zone);
    return isInOneZone ? [{ kind: "one-zone", ...about("one-zone"), zone, replicas }] : [];
  });
}
