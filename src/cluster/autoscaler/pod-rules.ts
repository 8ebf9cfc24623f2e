// Follows cluster-autoscaler/simulator/drainability/rules/rules.go.
import type { NodeVerdict, PodRule } from "../../model/autoscaler.ts";
import { within } from "../../model/field.ts";
import { AUTOSCALER_PREFIX } from "../../model/well-known.ts";
import type { Budget } from "../state/budgets.ts";
import { secondsOf } from "../state/clock.ts";
import { isMirror } from "../state/eviction.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";
import type { AutoscalingContext } from "./groups.ts";

export const SAFE_TO_EVICT = `${AUTOSCALER_PREFIX}safe-to-evict`;
export const SAFE_LOCAL_VOLUMES = `${AUTOSCALER_PREFIX}safe-to-evict-local-volumes`;
const DAEMON_SET_POD = `${AUTOSCALER_PREFIX}daemonset-pod`;

/** A Deployment's or a Rollout's pods belong to its ReplicaSets, and a CronJob's to its Jobs. */
const COUNTED_KINDS = ["Deployment", "Rollout", "ReplicaSet", "ReplicationController"];
const KNOWN_KINDS = [...COUNTED_KINDS, "StatefulSet", "Job", "CronJob"];

/** The default grace period, and the half minute that the autoscaler adds to it. */
const LONG_TERMINATING_SECONDS = 60;

export type BlockingRule = Pick<NodeVerdict, "field" | "detail" | "until"> & { reason: PodRule };

export function isDaemonSetPod({ owner, template }: ClusterPod): boolean {
  return owner.record.kind === "DaemonSet" || template.annotations[DAEMON_SET_POD] === "true";
}

/** In a run, only a pod on a dead node stays Terminating, and it stays so for good. */
export function isLongTerminating({ terminating, listed }: ClusterPod, { plane }: AutoscalingContext): boolean {
  if (!terminating) return false;
  const deletedAt = secondsOf(listed?.metadata.deletionTimestamp);
  return deletedAt === undefined || deletedAt + LONG_TERMINATING_SECONDS < plane.cluster.now();
}

/** Whether the pod must find another node before its own can go. */
export function needsNewHome(pod: ClusterPod, context: AutoscalingContext): boolean {
  return !isMirror(pod) && !isDaemonSetPod(pod) && !isLongTerminating(pod, context);
}

function localStorageBlocker({ template: { spec, annotations }, source }: ClusterPod): BlockingRule | undefined {
  const { volumes = [] } = spec;
  const expendable = annotations[SAFE_LOCAL_VOLUMES]?.split(",") ?? [];
  const at = volumes.findIndex(
    ({ name, hostPath, emptyDir }) =>
      (hostPath || (emptyDir && emptyDir.medium !== "Memory")) && !expendable.includes(name),
  );
  if (at < 0) return undefined;
  return { reason: "LocalStorageRequested", detail: volumes[at]?.name, field: within(source, "volumes", at) };
}

/** The first rule that matches decides. For a pod that needs a new home; undefined if it may be moved. */
export function blockerOf(
  pod: ClusterPod,
  allowance: (budget: Budget) => number,
  context: AutoscalingContext,
): BlockingRule | undefined {
  const { settings, plane } = context;
  const { cluster } = plane;
  const { owner, template, source: field } = pod;
  const { kind } = owner.record;
  const strict = settings.skipNodesWithCustomControllerPods;
  const isSystem = settings.skipNodesWithSystemPods && template.namespace === "kube-system";
  const safeToEvict = template.annotations[SAFE_TO_EVICT];

  if (strict && COUNTED_KINDS.includes(kind) && owner.desired() < settings.minReplicaCount)
    return { reason: "MinReplicasReached", field: owner.record.source ?? field };
  if (isSystem && settings.systemPodsYieldTo === "nothing") return { reason: "UnmovableKubeSystemPod", field };
  if (safeToEvict === "true") return undefined;
  if (kind === "Pod") return { reason: "NotReplicated", field };
  if (strict && !KNOWN_KINDS.includes(kind)) return { reason: "NotReplicated", detail: kind, field };

  const budgets = cluster.budgets.of(pod);
  if (isSystem && budgets.length === 0) {
    if (settings.systemPodsYieldTo === "budget") return { reason: "UnmovableKubeSystemPod", field };
    const left = pod.createdAt + settings.systemPodTimeout - cluster.now();
    return left > 0 ? { reason: "UnmovableKubeSystemPod", field, until: cluster.time + left } : undefined;
  }
  if (safeToEvict === "false") return { reason: "NotSafeToEvictAnnotation", field };
  const storage = settings.skipNodesWithLocalStorage ? localStorageBlocker(pod) : undefined;
  if (storage) return storage;
  const spent = budgets.find((budget) => allowance(budget) < 1);
  return spent && { reason: "NotEnoughPdb", detail: spent.name, field: spent.source };
}
