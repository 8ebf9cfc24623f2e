// Follows cluster-autoscaler/utils/taints/taints.go.
import type { Taint } from "../../model/pod.ts";
import { AUTOSCALER_PREFIX } from "../../model/well-known.ts";
import type { ClusterNode } from "../state/pods-and-nodes.ts";
import type { Settings } from "./settings.ts";

export const TO_BE_DELETED: Taint = { key: "ToBeDeletedByClusterAutoscaler", effect: "NoSchedule" };
export const DELETION_CANDIDATE: Taint = { key: "DeletionCandidateOfClusterAutoscaler", effect: "PreferNoSchedule" };

const PASSING: ReadonlySet<string> = new Set([
  TO_BE_DELETED.key,
  DELETION_CANDIDATE.key,
  ...[
    "not-ready",
    "unreachable",
    "unschedulable",
    "memory-pressure",
    "disk-pressure",
    "pid-pressure",
    "network-unavailable",
  ].map((condition) => `node.kubernetes.io/${condition}`),
  "node.cloudprovider.kubernetes.io/uninitialized",
  "node.cloudprovider.kubernetes.io/shutdown",
]);

const PASSING_PREFIXES = ["startup", "status", "ignore"].map((kind) => `${kind}-taint.${AUTOSCALER_PREFIX}`);

/** The taints that a fresh node is expected to keep. */
export function lastingTaints(taints: readonly Taint[], { startupTaint, statusTaint }: Settings): Taint[] {
  return taints.filter(
    ({ key }) =>
      !PASSING.has(key) &&
      !PASSING_PREFIXES.some((prefix) => key.startsWith(prefix)) &&
      !startupTaint.includes(key) &&
      !statusTaint.includes(key),
  );
}

export function hasTaint({ state }: ClusterNode, taint: Taint): boolean {
  return state.taints.some(({ key }) => key === taint.key);
}
