// Follows cluster-autoscaler/core/scaledown/eligibility/eligibility.go.
import type { NodeVerdict, Utilization } from "../../model/autoscaler.ts";
import { type FieldRef, fieldOf } from "../../model/field.ts";
import { AUTOSCALER_PREFIX } from "../../model/well-known.ts";
import { isMirror } from "../state/eviction.ts";
import type { ClusterNode } from "../state/pods-and-nodes.ts";
import { type AutoscalingContext, sizeOf } from "./groups.ts";
import { isDaemonSetPod, isLongTerminating } from "./pod-rules.ts";
import type { Settings } from "./settings.ts";
import { hasTaint, TO_BE_DELETED } from "./taints.ts";

export const SCALE_DOWN_DISABLED = `${AUTOSCALER_PREFIX}scale-down-disabled`;
export const GPU = "nvidia.com/gpu";
const GPU_LABELS = [
  "cloud.google.com/gke-accelerator",
  "k8s.amazonaws.com/accelerator",
  "kubernetes.azure.com/accelerator",
];

/** Its provider labels it as a GPU node, but it offers none. The autoscaler takes that for a node that is not Ready. */
export function awaitsGpus({ state, allocatable }: ClusterNode, { knowsGpus }: Settings): boolean {
  return knowsGpus && !allocatable.get(GPU) && GPU_LABELS.some((key) => key in state.labels);
}

function flagField(flag: keyof Settings): FieldRef {
  return { object: "Scenario", path: ["spec", "autoscaler", flag] };
}

/** With scale-down off, no node is looked at. */
export function whileDisabled({ plane, groupOf }: AutoscalingContext): NodeVerdict[] {
  return plane.cluster.nodes().map((node): NodeVerdict => {
    const { name, source } = node.state;
    if (!groupOf.has(node)) return { node: name, reason: "NotAutoscaled", field: source };
    return { node: name, reason: "ScaleDownDisabled", field: flagField("scaleDownEnabled") };
  });
}

function usageOf(node: ClusterNode, resource: string, context: AutoscalingContext): Utilization {
  const { ignoreDaemonsetsUtilization, ignoreMirrorPodsUtilization } = context.settings;
  let [requested, room] = [0, node.allocatable.get(resource) ?? 0];
  for (const pod of node.pods) {
    const request = pod.template.requests.get(resource) ?? 0;
    if ((ignoreDaemonsetsUtilization && isDaemonSetPod(pod)) || (ignoreMirrorPodsUtilization && isMirror(pod)))
      room -= request;
    else if (!isLongTerminating(pod, context)) requested += request;
  }
  return { resource, share: room > 0 ? requested / room : 0 };
}

/** By requests, never by usage. */
export function utilizationOf(node: ClusterNode, context: AutoscalingContext): Utilization {
  const { settings } = context;
  if ((settings.knowsGpus && node.allocatable.get(GPU)) || awaitsGpus(node, settings))
    return usageOf(node, GPU, context);
  const [cpu, memory] = [usageOf(node, "cpu", context), usageOf(node, "memory", context)];
  return cpu.share > memory.share ? cpu : memory;
}

export function thresholdFor({ resource }: Utilization, settings: Settings): number {
  return resource === GPU ? settings.scaleDownGpuUtilizationThreshold : settings.scaleDownUtilizationThreshold;
}

/** The checks that come before any pod is looked at. Undefined for a node that is worth simulating. */
export function whyIneligible(
  node: ClusterNode,
  utilization: Utilization,
  context: AutoscalingContext,
): NodeVerdict | undefined {
  const { name, source } = node.state;
  const pool = context.groupOf.get(node)?.pool;
  if (!pool) return { node: name, reason: "NotAutoscaled", field: source };
  if (sizeOf(pool) <= pool.min)
    return { node: name, reason: "NodeGroupMinSizeReached", field: fieldOf(pool.object, "spec", "min") };
  if (hasTaint(node, TO_BE_DELETED)) return { node: name, reason: "CurrentlyBeingDeleted", field: source };
  if (node.annotations[SCALE_DOWN_DISABLED] === "true")
    return { node: name, reason: "ScaleDownDisabledAnnotation", field: source };
  const threshold = thresholdFor(utilization, context.settings);
  const underused = context.settings.thresholdInclusive
    ? utilization.share <= threshold
    : utilization.share < threshold;
  return underused ? undefined : { node: name, reason: "NotUnderutilized", utilization };
}
