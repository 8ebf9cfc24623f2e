// What the API server fills into a pod's resources and ports. Follows pkg/apis/core/v1/defaults.go and
// plugin/pkg/admission/limitranger/admission.go.

import type { LimitRange } from "../../model/objects.ts";
import type { Container, PodSpec, ResourceList, ResourceRequirements } from "../../model/pod.ts";
import type { Traits } from "../../model/traits.ts";
import { containerRequests } from "../../scheduler/requests.ts";

/** The first range to give a resource a default is the one that counts. */
export function containerDefaults(ranges: readonly LimitRange[]): ResourceRequirements | undefined {
  const items = ranges
    .toReversed()
    .flatMap(({ spec }) => spec?.limits ?? [])
    .filter(({ type }) => type === "Container");
  if (items.length === 0) return undefined;
  const [limits, requests]: [ResourceList, ResourceList] = [{}, {}];
  for (const item of items) {
    Object.assign(limits, item.max, item.default);
    Object.assign(requests, item.min, item.max, item.default, item.defaultRequest);
  }
  return { limits, requests };
}

function defaultContainer(container: Container, hostNetwork: boolean, defaults?: ResourceRequirements): Container {
  const { name, image, restartPolicy, restartPolicyRules, resources: { limits, requests } = {}, ports } = container;
  if (!limits && !defaults && !hostNetwork) return container;
  return {
    name,
    image,
    restartPolicy,
    restartPolicyRules,
    resources: {
      limits: { ...defaults?.limits, ...limits },
      requests: { ...defaults?.requests, ...limits, ...requests },
    },
    ports: hostNetwork ? ports?.map((port) => ({ ...port, hostPort: port.hostPort || port.containerPort })) : ports,
  } satisfies Record<keyof Container, unknown>;
}

/** With pod-level limits, a missing pod-level request is the containers' sum, or else the limit. */
function podLevelResources(spec: PodSpec): ResourceRequirements | undefined {
  const { limits, requests } = spec.resources ?? {};
  if (!limits || Object.keys(limits).length === 0) return spec.resources;
  const ofContainers = containerRequests(spec);
  const [cpu, memory] = [ofContainers.get("cpu"), ofContainers.get("memory")];
  const summed = { ...(cpu !== undefined && { cpu: `${cpu}m` }), ...(memory !== undefined && { memory }) };
  return { limits, requests: { ...limits, ...summed, ...requests } };
}

/** The copy has every field that is read and no other, so that all admitted specs have one shape and are quick to read. */
function withContainers(spec: PodSpec, defaults?: ResourceRequirements): PodSpec {
  const fill = (container: Container): Container => defaultContainer(container, spec.hostNetwork ?? false, defaults);
  return {
    containers: spec.containers.map(fill),
    initContainers: spec.initContainers?.map(fill),
    resources: spec.resources,
    overhead: spec.overhead,
    nodeName: spec.nodeName,
    nodeSelector: spec.nodeSelector,
    affinity: spec.affinity,
    tolerations: spec.tolerations,
    topologySpreadConstraints: spec.topologySpreadConstraints,
    volumes: spec.volumes,
    hostNetwork: spec.hostNetwork,
    os: spec.os,
    priority: spec.priority,
    priorityClassName: spec.priorityClassName,
    preemptionPolicy: spec.preemptionPolicy,
    runtimeClassName: spec.runtimeClassName,
    schedulerName: spec.schedulerName,
    schedulingGates: spec.schedulingGates,
    resourceClaims: spec.resourceClaims,
    workloadRef: spec.workloadRef,
    schedulingGroup: spec.schedulingGroup,
    evictionResponders: spec.evictionResponders,
  } satisfies Record<keyof PodSpec, unknown>;
}

/** A copy, defaulted and given what a LimitRange adds. */
export function defaultPodSpec(
  written: PodSpec,
  limitRange: ResourceRequirements | undefined,
  traits: Traits,
): PodSpec {
  const plain = withContainers(written);
  const spec = limitRange ? withContainers(plain, limitRange) : plain;
  if (spec.resources) spec.resources = podLevelResources(traits.PodLevelResourcesFixDefaulting ? spec : plain);
  return spec;
}
