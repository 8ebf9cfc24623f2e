import type { Taint } from "../../model/pod.ts";

/** Less the taints that Kubernetes adds for a node's state, such as a cordon or an outage. */
export function ownTaints(taints: readonly Taint[]): Taint[] {
  return taints.filter(({ key }) => !key.startsWith("node.kubernetes.io/"));
}
