import type { Labels, PodSpec } from "../model/pod.ts";
import type { Traits } from "../model/traits.ts";
import type { HostPort, Labelled, PodTemplate } from "./pod.ts";
import { anchorsOfPod } from "./query.ts";
import { isSidecar, requestsOf } from "./requests.ts";
import { affinityTermsOf, spreadConstraintsOf } from "./terms.ts";

export const ANY_IP = "0.0.0.0";

export interface AdmittedPod extends Labelled {
  annotations: Labels;
  spec: PodSpec;
  owner?: PodTemplate["owner"];
}

function hostPortsOf(spec: PodSpec, { sidecarsTakeHostPorts }: Traits): HostPort[] {
  const hostPorts: HostPort[] = [];
  for (const list of ["containers", "initContainers"] as const)
    spec[list]?.forEach((container, i) => {
      if (list === "initContainers" && !(sidecarsTakeHostPorts && isSidecar(container))) return;
      container.ports?.forEach(({ hostPort, protocol = "TCP", hostIP }, j) => {
        if (hostPort) hostPorts.push({ port: hostPort, protocol, ip: hostIP || ANY_IP, path: [list, i, "ports", j] });
      });
    });
  return hostPorts;
}

function claimsOf({ volumes = [] }: PodSpec, namespace: string): PodTemplate["claims"] {
  return volumes.flatMap(({ persistentVolumeClaim: claim }, i) =>
    claim ? [{ key: `${namespace}/${claim.claimName}`, name: claim.claimName, path: ["volumes", i] }] : [],
  );
}

export function compileTemplate(pod: AdmittedPod, traits: Traits): PodTemplate {
  const { namespace, namespaceLabels, labels, annotations, spec, owner } = pod;
  const { requests, nonZeroRequests, incomingNonZeroRequests } = requestsOf(spec, traits);
  const { anchors, labelsKey } = anchorsOfPod(namespace, labels);
  const nodeAffinity = spec.affinity?.nodeAffinity;
  return {
    namespace,
    namespaceLabels,
    labels,
    anchors,
    labelsKey,
    annotations,
    spec,
    owner,
    priority: spec.priority ?? 0,
    requests,
    nonZeroRequests,
    incomingNonZeroRequests,
    hostPorts: hostPortsOf(spec, traits),
    affinityTerms: affinityTermsOf(spec, pod, traits),
    spreadConstraints: spreadConstraintsOf(spec, pod),
    claims: claimsOf(spec, namespace),
    nodeRulesKey: spec.nodeSelector || nodeAffinity ? JSON.stringify([spec.nodeSelector, nodeAffinity]) : "",
    tolerationsKey: JSON.stringify(spec.tolerations ?? []),
  };
}
