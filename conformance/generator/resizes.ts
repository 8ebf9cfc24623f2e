import type { Pod } from "../../src/model/objects.ts";
import type { Container, ContainerStatus, ResourceList } from "../../src/model/pod.ts";
import type { Dice } from "./dice.ts";

function amounts(dice: Dice): ResourceList {
  return { cpu: dice.pick("50m", "400m", "1500m"), memory: dice.pick("64Mi", "1Gi", "3Gi") };
}

function statusOf(dice: Dice, { name }: Container): ContainerStatus {
  const requests = amounts(dice);
  const allocatedResources = dice.pick(requests, requests, amounts(dice), undefined);
  return { name, ...dice.maybe(0.85, () => ({ resources: { requests }, allocatedResources })) };
}

/** The pod, running with other resources than its spec asks for. */
export function resizing(dice: Dice, pod: Pod): Pod {
  const { containers, initContainers } = pod.spec;
  const pending = { type: "PodResizePending", status: "True", reason: dice.pick("Infeasible", "Deferred") };
  const status = {
    phase: "Running",
    conditions: dice.maybe(0.5, () => [pending]),
    containerStatuses: containers.map((container) => statusOf(dice, container)),
    initContainerStatuses: initContainers?.map((container) => statusOf(dice, container)),
  };
  return { ...pod, status };
}
