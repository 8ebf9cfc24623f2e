// Follows GetEligibleNodes in pkg/scheduler/framework/plugins/volumebinding/binder.go of 1.29 and 1.30.
import type { NodeSelector, NodeSelectorTerm } from "../../../model/pod.ts";
import type { Traits } from "../../../model/traits.ts";
import { HOSTNAME } from "../../../model/well-known.ts";
import type { Plugin } from "../../plugin.ts";

function inAll(lists: readonly (readonly string[])[]): string[] {
  return (lists[0] ?? []).filter((name) => lists.every((list) => list.includes(name)));
}

function hostsOfTerm({ matchExpressions = [] }: NodeSelectorTerm): string[] {
  const named = matchExpressions.filter(({ key, operator }) => key === HOSTNAME && operator === "In");
  return inAll(named.map(({ values = [] }) => values));
}

function hostsOf(affinity: NodeSelector | undefined): string[] {
  return affinity?.nodeSelectorTerms.flatMap(hostsOfTerm) ?? [];
}

/** Those releases took the hostnames in a bound volume's node affinity for node names, and tried no other node. */
export function namingVolumeHosts(volumeBinding: Plugin, { volumesNameNodes }: Traits): Plugin {
  if (!volumesNameNodes) return volumeBinding;
  return {
    ...volumeBinding,
    preFilter(pod, snapshot) {
      const refusal = volumeBinding.preFilter?.(pod, snapshot);
      if (refusal) return refusal;
      const hosts = pod.template.claims
        .map(({ key }) => hostsOf(snapshot.claim(key).volume?.nodeAffinity))
        .filter(({ length }) => length > 0);
      return hosts.length > 0 ? { nodeNames: new Set(inAll(hosts)) } : undefined;
    },
  };
}
