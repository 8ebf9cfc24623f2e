// The descheduler's own idea of where a pod fits, which is looser than the scheduler's (pkg/descheduler/node/node.go).
import { ensure } from "../../model/collections.ts";
import { bareName } from "../../model/phrase.ts";
import type { PodAffinityTerm } from "../../model/pod.ts";
import type { Amounts } from "../../model/quantity.ts";
import { labelOf, matches, selectorOf } from "../../model/selector.ts";
import { repellingTaint } from "../../model/taint.ts";
import { REQUIRED } from "../../model/well-known.ts";
import { matchesNodeRules } from "../../scheduler/plugins/node-affinity.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";

export function requiredAntiAffinity({ template }: ClusterPod): PodAffinityTerm[] {
  return template.spec.affinity?.podAntiAffinity?.[REQUIRED] ?? [];
}

/** It overlooks `namespaceSelector`, and takes any pod of the same name for the pod itself. */
export function repelledBy(pod: ClusterPod, term: PodAffinityTerm): (other: ClusterPod) => boolean {
  const selector = selectorOf(term.labelSelector);
  const namespaces = term.namespaces?.length ? term.namespaces : [pod.template.namespace];
  return ({ template: { namespace, labels }, key }) =>
    namespaces.includes(namespace) && matches(selector, labels) && bareName(key) !== bareName(pod.key);
}

export function usageOf({ template }: ClusterPod): [string, number][] {
  return [...template.requests, ["pods", 1]];
}

export function admits({ template: { spec } }: ClusterPod, { state }: ClusterNode): boolean {
  return matchesNodeRules(spec, state) && !repellingTaint(state.taints, spec.tolerations ?? []);
}

/** An evicted pod takes up its room until the pass ends, so nothing here changes during one. */
export class NodeFit {
  private readonly usage = new Map<ClusterNode, Amounts>();

  usageOn(node: ClusterNode): Amounts {
    return ensure(this.usage, node, () => {
      const used = new Map<string, number>();
      for (const [resource, amount] of node.pods.flatMap(usageOf))
        used.set(resource, (used.get(resource) ?? 0) + amount);
      return used;
    });
  }

  fits(pod: ClusterPod, node: ClusterNode): boolean {
    if (node.state.unschedulable || !admits(pod, node)) return false;
    const isRepelled = requiredAntiAffinity(pod).some(
      (term) => labelOf(node.state.labels, term.topologyKey) !== undefined && node.pods.some(repelledBy(pod, term)),
    );
    if (isRepelled || node === pod.node) return !isRepelled;
    const used = this.usageOn(node);
    return usageOf(pod).every(
      ([resource, amount]) => amount <= (node.allocatable.get(resource) ?? 0) - (used.get(resource) ?? 0),
    );
  }

  fitsOther(pod: ClusterPod, nodes: readonly ClusterNode[]): boolean {
    return nodes.some((node) => node !== pod.node && this.fits(pod, node));
  }
}
