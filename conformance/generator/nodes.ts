import type { Node } from "../../src/model/objects.ts";
import type { Labels, Taint } from "../../src/model/pod.ts";
import {
  BETA_REGION,
  BETA_ZONE,
  HOSTNAME,
  NOT_READY_TAINT,
  REGION,
  UNREACHABLE_TAINT,
  ZONE,
} from "../../src/model/well-known.ts";
import { type Dice, present } from "./dice.ts";
import { GPU, nodeName, REGIONS, ZONES } from "./vocabulary.ts";

const IMAGES = [
  { names: ["example.com/app:1"], sizeBytes: 90e6 },
  { names: ["example.com/big:2"], sizeBytes: 900e6 },
  { names: ["example.com/model:latest"], sizeBytes: 2400e6 },
];

function labels(dice: Dice, name: string): Labels {
  const regional = dice.allows("claims") || dice.allows("sampling");
  return {
    [HOSTNAME]: name,
    ...dice.maybe(0.9, () => ({ [ZONE]: dice.pick(...ZONES) })),
    ...dice.maybe(regional ? 0.7 : 0, () => ({ [REGION]: dice.pick(...REGIONS) })),
    ...dice.maybe(regional ? 0.2 : 0, () => ({ [BETA_ZONE]: dice.pick(...ZONES) })),
    ...dice.maybe(regional ? 0.2 : 0, () => ({ [BETA_REGION]: dice.pick(...REGIONS) })),
    ...dice.maybe(0.7, () => ({ rack: dice.pick("r1", "r2") })),
    ...dice.maybe(0.7, () => ({ disk: dice.pick("ssd", "hdd") })),
    ...dice.maybe(0.8, () => ({ gen: String(dice.int(1, 6)) })),
  };
}

function taints(dice: Dice): Taint[] {
  const keys = dice.feature("taints", 0.4, () => dice.some(1, 2, ["dedicated", "spot"])) ?? [];
  return present<Taint>(
    ...keys.map((key) => ({
      key,
      value: dice.pick("x", "y", undefined),
      effect: dice.pick(...(["NoSchedule", "PreferNoSchedule", "PreferNoSchedule", "NoExecute"] as const)),
    })),
    dice.feature("admission", 0.25, () => ({
      key: dice.pick(NOT_READY_TAINT, UNREACHABLE_TAINT),
      effect: dice.chance(0.8) ? "NoExecute" : "NoSchedule",
    })),
  );
}

function node(dice: Dice, name: string): Node {
  return {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: labels(dice, name) },
    spec: { unschedulable: dice.feature("taints", 0.08, () => true), taints: taints(dice) },
    status: {
      allocatable: {
        cpu: dice.allows("preemption") ? "2" : dice.pick("2", "3920m", "4", "8"),
        memory: dice.pick("4Gi", "7901240Ki", "16Gi", "8G"),
        pods: dice.feature("resources", 0.2, () => "3") ?? "110",
        "ephemeral-storage": "20Gi",
        ...dice.feature("resources", 0.5, () => ({ [GPU]: String(dice.int(1, 4)) })),
      },
      images: dice.feature("images", 0.6, () => dice.some(0, 3, IMAGES)),
    },
  };
}

export function nodes(dice: Dice): Node[] {
  const [fewest, most] = dice.allows("sampling") ? [120, 240] : [3, 8];
  return dice.times(fewest, most, (index) => node(dice, nodeName(index)));
}
