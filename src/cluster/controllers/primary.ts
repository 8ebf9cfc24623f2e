// Follows CloudNativePG's internal/controller/replicas.go: when another instance becomes the primary.
import { type ClusterPod, isActive, isAvailable } from "../state/pods-and-nodes.ts";

const DRAIN_TAINTS = ["ToBeDeletedByClusterAutoscaler", "karpenter.sh/disrupted", "karpenter.sh/disruption"];

function isBeingDrained({ node }: ClusterPod): boolean {
  return (
    node !== undefined && (node.state.unschedulable || node.state.taints.some(({ key }) => DRAIN_TAINTS.includes(key)))
  );
}

/** The replica that takes over now: at once from a primary that is down, and with care from one that is to be drained. */
export function nextPrimary(primary: ClusterPod, replicas: readonly ClusterPod[]): ClusterPod | undefined {
  if (!isAvailable(primary)) return replicas.find(isAvailable);
  if (!isBeingDrained(primary)) return undefined;
  const candidates = replicas.filter((pod) => isAvailable(pod) && pod.node !== primary.node);
  // It waits for every replica to be up elsewhere, unless one has no prospect of that.
  const hasFailed = replicas.some((pod) => !isActive(pod) || !pod.node);
  return hasFailed || candidates.length === replicas.length
    ? candidates.find((pod) => !isBeingDrained(pod))
    : undefined;
}
