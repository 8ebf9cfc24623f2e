import type { Container, ContainerPort, PodSpec, ResourceList, ResourceRequirements } from "../../src/model/pod.ts";
import { type Dice, present } from "./dice.ts";
import { GPU } from "./vocabulary.ts";

/** At most 1 CPU and 1Gi, which the generated LimitRanges and pod-level limits rely on. */
function amounts(dice: Dice): ResourceList {
  return {
    ...dice.maybe(0.85, () => ({ cpu: dice.pick("100m", "250m", "0.5", "333m", "1") })),
    ...dice.maybe(0.85, () => ({ memory: dice.pick("128Mi", "300M", "0.5Gi", "1Gi", "1e9") })),
    ...dice.feature("resources", dice.allows("balance") ? 0.5 : 0.15, () => ({
      "ephemeral-storage": dice.pick("1Gi", "3Gi", "12Gi"),
    })),
  };
}

function resources(dice: Dice): ResourceRequirements | undefined {
  if (dice.allows("preemption")) return { requests: { cpu: dice.pick("400m", "600m", "900m") } };
  const unusual = dice.feature("resources", 0.35, () =>
    dice.pick<ResourceRequirements[]>(
      { limits: amounts(dice) },
      { requests: amounts(dice), limits: { [GPU]: "1" } },
      { requests: { cpu: "0", memory: "64Mi" } },
      { requests: { cpu: "2500m", memory: "5Gi" } },
    ),
  );
  const toBeDefaulted = dice.feature("admission", 0.4, () => dice.pick({}, { limits: amounts(dice) }));
  return unusual ?? toBeDefaulted ?? dice.maybe(0.8, () => ({ requests: amounts(dice) }));
}

function container(dice: Dice, name: string): Container {
  const image = dice.feature("images", 0.7, () => dice.pick("example.com/big:2", "example.com/model"));
  return { name, image: image ?? "example.com/app:1", resources: resources(dice) };
}

function port(dice: Dice): ContainerPort {
  return {
    containerPort: 80,
    hostPort: dice.pick(80, 80, 443),
    protocol: dice.chance(0.7) ? "TCP" : "UDP",
    hostIP: dice.pick(undefined, undefined, "127.0.0.1", "127.0.0.2"),
  };
}

function podLevelResources(dice: Dice): ResourceRequirements {
  const list = Object.fromEntries(dice.some(1, 2, Object.entries({ cpu: "1500m", memory: "3Gi" })));
  return dice.pick({ requests: list }, { limits: list }, { requests: list, limits: { cpu: "2", memory: "4Gi" } });
}

/** What a pod asks of its node: resources, ports and images. */
export function containers(dice: Dice): Pick<PodSpec, "containers" | "initContainers" | "hostNetwork" | "resources"> {
  const hostNetwork = dice.feature("admission", 0.2, () => true);
  const ports = hostNetwork ? [{ containerPort: dice.pick(80, 443) }] : dice.feature("ports", 0.2, () => [port(dice)]);
  // Pod-level resources must cover the containers' sum, so such a pod has only one.
  const podLevel = dice.feature("admission", 0.3, () => podLevelResources(dice));
  const hasMore = (odds: number): boolean =>
    !podLevel && (dice.allows("resources") || dice.allows("admission")) && dice.chance(odds);
  const initContainer = (index: number): Container => ({
    ...container(dice, `init${index}`),
    restartPolicy: dice.maybe(0.4, () => "Always"),
    ports: dice.feature("releases", 0.4, () => [port(dice)]),
  });
  return {
    hostNetwork,
    resources: podLevel,
    containers: present({ ...container(dice, "app"), ports }, hasMore(0.3) ? container(dice, "second") : undefined),
    initContainers: hasMore(0.4) ? dice.times(1, 3, initContainer) : undefined,
  };
}
