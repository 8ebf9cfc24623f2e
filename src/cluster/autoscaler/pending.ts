// Follows cluster-autoscaler/core/podlistprocessor/filter_out_schedulable.go.
import type { IgnoreReason, LoopReport } from "../../model/autoscaler.ts";
import { ensure, groupBy } from "../../model/collections.ts";
import type { PodTemplate } from "../../scheduler/pod.ts";
import type { ClusterPod } from "../state/pods-and-nodes.ts";
import type { AutoscalingContext } from "./groups.ts";
import { isDaemonSetPod } from "./pod-rules.ts";
import type { Sandbox } from "./sandbox.ts";

/** Pods with the same controller, labels and spec. The first stands for all. */
export type EquivalentPods = readonly [ClusterPod, ...ClusterPod[]];

function equivalentSets(pods: readonly ClusterPod[]): EquivalentPods[] {
  const shapes = new Map<string, number>();
  const byTemplate = new Map<PodTemplate, number>();
  const shapeOf = (template: PodTemplate): number =>
    ensure(byTemplate, template, () =>
      ensure(shapes, JSON.stringify([template.labels, template.spec]), () => shapes.size),
    );
  return [...groupBy(pods, ({ owner, template }) => `${owner.index} ${shapeOf(template)}`).values()] as [ClusterPod][];
}

/** The pods that need a new node. Those that have a place coming take it in the sandbox. */
export function podsToHelp(
  context: AutoscalingContext,
  sandbox: Sandbox,
): { sets: EquivalentPods[]; ignored: LoopReport["ignored"] } {
  const { cluster, queue } = context.plane;
  const nodes = cluster.nodes();
  const fitNowhere = new Set<PodTemplate>();

  function whyIgnored(pod: ClusterPod): IgnoreReason | undefined {
    if (isDaemonSetPod(pod)) return "daemon-set";
    if (pod.template.priority < context.settings.expendablePodsPriorityCutoff) return "expendable";
    const nominated = cluster.nodeNamed(pod.nominatedNodeName ?? "");
    if (nominated?.pods.some(({ terminating }) => terminating)) {
      sandbox.place(pod, nominated);
      return "preempting";
    }
    const node = fitNowhere.has(pod.template) ? undefined : sandbox.findNode(sandbox.filtering(pod), nodes);
    if (node) sandbox.place(pod, node);
    else fitNowhere.add(pod.template);
    return node && "fits";
  }

  const helped: ClusterPod[] = [];
  const ignored: LoopReport["ignored"] = [];
  const waiting = [...queue.unschedulable.keys()].filter(({ gone }) => !gone);
  for (const pod of waiting.sort((a, b) => b.template.priority - a.template.priority)) {
    const reason = whyIgnored(pod);
    if (reason) ignored.push({ pod: pod.key, reason });
    else helped.push(pod);
  }
  return { sets: equivalentSets(helped), ignored };
}
