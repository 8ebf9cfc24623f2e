// What a kubelet would do, and the run does not. Follows pkg/kubelet/lifecycle/predicate.go.
import { sumOf } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { within } from "../../model/field.ts";
import { listOf } from "../../model/phrase.ts";
import { labelOf } from "../../model/selector.ts";
import { formatTaint, isTolerated } from "../../model/taint.ts";
import { OS } from "../../model/well-known.ts";
import { matchesNodeRules } from "../../scheduler/plugins/node-affinity.ts";
import { holdsPort } from "../../scheduler/plugins/node-ports.ts";
import type { Cluster } from "../state/cluster.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";

const PRESSURE_TAINTS = ["memory", "disk", "pid"].map((resource) => `node.kubernetes.io/${resource}-pressure`);

function overfill({ template }: ClusterPod, { state, pods, allocatable }: ClusterNode): string | undefined {
  const isShort = ([resource, request]: [string, number]): boolean =>
    request > 0 && sumOf(pods, (pod) => pod.template.requests.get(resource) ?? 0) > (allocatable.get(resource) ?? 0);
  const lacking = pods.length > state.pods ? "room" : [...template.requests].find(isShort)?.[0];
  return (
    lacking &&
    `nodeName puts more on ${state.name} than it has ${lacking} for. The pods are shown there, but its kubelet would refuse those that do not fit.`
  );
}

function misfit(pod: ClusterPod, { state, pods }: ClusterNode): string | undefined {
  const { spec, hostPorts } = pod.template;
  const os = labelOf(state.labels, OS);
  const taint = state.taints.find((one) => one.effect === "NoExecute" && !isTolerated(one, spec.tolerations ?? []));
  const port = hostPorts.find((wanted) => pods.some((other) => other !== pod && holdsPort(other, wanted)));
  const [why] = [
    !matchesNodeRules(spec, state) && "does not match their node affinity or selector",
    os && spec.os?.name && os !== spec.os.name && `runs ${os}`,
    taint && `has the taint ${formatTaint(taint)}`,
    port && `has host port ${port.port} taken`,
  ].filter(Boolean);
  return why
    ? `nodeName sends pods to ${state.name}, which ${why}. They are shown there, but its kubelet would refuse them.`
    : undefined;
}

/** A template's `nodeName` goes round the scheduler, so nothing has asked whether its pods fit. */
function refusals(node: ClusterNode): FieldDiagnostic[] {
  const forced = node.pods.filter(({ listed, template }) => !listed && template.spec.nodeName);
  for (const pod of new Map(forced.map((one) => [one.owner, one])).values()) {
    const message = overfill(pod, node) ?? misfit(pod, node);
    if (message)
      return [{ severity: "warning", code: "node-overfull", message, field: within(pod.source, "nodeName") }];
  }
  return [];
}

export function kubeletGaps(cluster: Cluster): FieldDiagnostic[] {
  const found = cluster.nodes().flatMap(refusals);
  const pressed = cluster.firstStates.filter(({ taints }) => taints.some(({ key }) => PRESSURE_TAINTS.includes(key)));
  if (!pressed[0]) return found;
  const names = listOf(
    pressed.map(({ name }) => name),
    3,
  );
  const message = `A kubelet that is short of memory, disk or processes evicts pods, as on ${names}. The run knows requests and not usage, so it evicts none.`;
  return [...found, { severity: "warning", code: "node-pressure", message, field: pressed[0].source }];
}
