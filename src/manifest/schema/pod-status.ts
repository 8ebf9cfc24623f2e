import type { Pod } from "../../model/objects.ts";
import type { Container, ContainerStatus, PodStatus, ResourceList } from "../../model/pod.ts";
import { TIMESTAMP } from "./formats.ts";
import { conditions } from "./metadata.ts";
import { resourceList } from "./resources.ts";
import { flag, integer, list, struct, text } from "./schema.ts";

const IN_USE = {
  resources: struct(
    "What it runs with. During a resize, the larger of this and the spec counts.",
    { requests: resourceList("Its requests.") },
    { unread: "*" },
  ),
  allocatedResources: resourceList("What the kubelet has set aside for it."),
};

const reason = text("A pod that the run makes would come up, so this is warned of.", undefined, [
  "ImagePullBackOff",
  "ErrImagePull",
  "InvalidImageName",
  "CrashLoopBackOff",
  "CreateContainerConfigError",
]);

const state = struct(
  "What it is doing.",
  { waiting: struct("Why it does not run.", { reason }, { unread: "*" }) },
  { unread: "*", prune: (all) => (all.waiting ? all : undefined) },
);

const containerStatus = struct<ContainerStatus>(
  "Its state.",
  {
    name: text("The container's name."),
    ready: flag("Whether it passed its probes when its node last reported."),
    restartCount: integer("Pods that restart more are scaled down first."),
    state,
    ...IN_USE,
  },
  { unread: "*" },
);

export const podStatus = struct<PodStatus>(
  "The pod's state, as the cluster reports it.",
  {
    phase: text("A pod that has Succeeded or Failed takes no room.", undefined, [
      "Pending",
      "Running",
      "Succeeded",
      "Failed",
    ]),
    conditions,
    startTime: text("Among equals, preemption spares the pod that started first.", TIMESTAMP),
    nominatedNodeName: text("The node on which it has preempted pods."),
    containerStatuses: list("One for each container.", containerStatus),
    initContainerStatuses: list("One for each init container.", containerStatus),
    ...IN_USE,
  },
  { unread: "*" },
);

function differs(reported: ResourceList | undefined, wanted: ResourceList = {}): boolean {
  return reported !== undefined && Object.keys({ ...reported, ...wanted }).some((key) => reported[key] !== wanted[key]);
}

function isResizing({ resources, allocatedResources }: ContainerStatus, owner?: Pick<Container, "resources">): boolean {
  const wanted = owner?.resources?.requests;
  return resources !== undefined && (differs(resources.requests ?? {}, wanted) || differs(allocatedResources, wanted));
}

/** Every running container repeats its requests in its status. They matter only while they differ from the spec. */
export function withoutSettledResources(pod: Pod): Pod {
  const { spec, status } = pod;
  if (!status) return pod;
  const { containerStatuses, initContainerStatuses = [], resources, allocatedResources, ...rest } = status;
  const containers = [...spec.containers, ...(spec.initContainers ?? [])];
  const resizes = (reported: ContainerStatus): boolean =>
    isResizing(
      reported,
      containers.find(({ name }) => name === reported.name),
    );
  if (containerStatuses?.some(resizes) || initContainerStatuses.some(resizes)) return pod;
  if (spec.resources && isResizing(status, spec)) return pod;
  const settled = containerStatuses?.map(({ name, ready, resources, allocatedResources, ...others }) =>
    ready === false ? { ready, ...others } : others,
  );
  const waiting = initContainerStatuses.flatMap(({ state }) => (state?.waiting ? { state } : []));
  const init = waiting.length > 0 && { initContainerStatuses: waiting };
  return { ...pod, status: { ...rest, containerStatuses: settled, ...init } };
}
