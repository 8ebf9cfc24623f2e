// Which pods Karpenter moves, and which hold their node. Follows utils/pod/scheduling.go and utils/pdb/pdb.go.
import { parseDuration } from "../../../model/duration.ts";
import { DO_NOT_DISRUPT } from "../../../model/karpenter.ts";
import { isTolerated } from "../../../model/taint.ts";
import { DELETION_COST } from "../../../model/well-known.ts";
import { secondsOf } from "../../state/clock.ts";
import type { Cluster } from "../../state/cluster.ts";
import { isMirror } from "../../state/eviction.ts";
import { type ClusterPod, isActive, isAvailable } from "../../state/pods-and-nodes.ts";
import { DISRUPTED } from "../labels.ts";
import { isDaemonPod } from "../provisioning/existing-node.ts";
import type { PodHold } from "./stay.ts";

/** It needs a place on another node. */
export function isMovable(pod: ClusterPod): boolean {
  return (isActive(pod) || pod.owner.record.kind === "StatefulSet") && !isDaemonPod(pod) && !isMirror(pod);
}

/** The others stay until the node is gone. */
export function isDrained(pod: ClusterPod): boolean {
  return isActive(pod) && !isMirror(pod) && !isTolerated(DISRUPTED, pod.template.spec.tolerations ?? []);
}

export function evictionCost({ template: { priority, annotations } }: ClusterPod): number {
  const cost = 1 + priority / 2 ** 25 + (Number(annotations[DELETION_COST]) || 0) / 2 ** 27;
  return Math.min(10, Math.max(0, cost));
}

/** The simulated time until which its annotation protects it. `start` is when the run began. */
export function protectedUntil({ template, listed, boundAt }: ClusterPod, start: number): number {
  const value = template.annotations[DO_NOT_DISRUPT];
  if (value === "true") return Infinity;
  const seconds = value ? parseDuration(value) : 0;
  const started = secondsOf(listed?.status?.startTime);
  return seconds > 0 ? (started === undefined ? boundAt : started - start) + seconds : -Infinity;
}

/** The first thing about these pods that rules out their node. */
export function holdOn(pods: readonly ClusterPod[], cluster: Cluster, start: number): PodHold | undefined {
  for (const pod of pods.filter(isActive)) {
    const until = protectedUntil(pod, start);
    if (until > cluster.time) return { kind: "pod-annotation", pod, until };
  }
  for (const pod of pods.filter(isDrained)) {
    const budgets = cluster.budgets.of(pod);
    const [budget] = budgets;
    const mayGo = budget?.spec.unhealthyPodEvictionPolicy === "AlwaysAllow" && !isAvailable(pod);
    if (budgets.length > 1 || (budget?.disruptionsAllowed() === 0 && !mayGo))
      return { kind: "pod-budget", pod, budgets };
  }
  return undefined;
}

/** No room is made for a pod that can never be evicted. */
export function canMoveNow(pod: ClusterPod, cluster: Cluster, start: number): boolean {
  if (!isMovable(pod) || protectedUntil(pod, start) > cluster.time) return false;
  const budgets = isDrained(pod) ? cluster.budgets.of(pod) : [];
  const { maxUnavailable, minAvailable } = budgets[0]?.spec ?? {};
  return budgets.length < 2 && maxUnavailable !== 0 && maxUnavailable !== "0%" && minAvailable !== "100%";
}
