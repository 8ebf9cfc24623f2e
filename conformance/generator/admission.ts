// The objects through which the API server changes a new pod.
import type { LimitRange, RuntimeClass } from "../../src/model/objects.ts";
import { type Dice, present } from "./dice.ts";
import { RUNTIME_CLASS } from "./vocabulary.ts";

/** Its bounds lie outside what containers ask for, so that no pod is refused. */
function limitRange(dice: Dice, namespace: string): LimitRange {
  const item = {
    type: "Container",
    max: dice.maybe(0.3, () => ({ cpu: "1200m", memory: "2Gi" })),
    default: dice.maybe(0.5, () => dice.pick({ cpu: "1" }, { cpu: "1100m", memory: "1Gi" })),
    defaultRequest: dice.maybe(0.5, () => dice.pick({ memory: "200Mi" }, { cpu: "150m", memory: "400Mi" })),
    min: dice.maybe(0.3, () => ({ cpu: "50m", memory: "32Mi" })),
  };
  return {
    apiVersion: "v1",
    kind: "LimitRange",
    metadata: { name: "limits", namespace },
    spec: { limits: [item] },
  } as LimitRange;
}

function runtimeClass(dice: Dice): RuntimeClass & { handler: string } {
  return {
    apiVersion: "node.k8s.io/v1",
    kind: "RuntimeClass",
    metadata: { name: RUNTIME_CLASS },
    handler: RUNTIME_CLASS,
    overhead: dice.maybe(0.8, () => ({ podFixed: { cpu: dice.pick("50m", "250m"), memory: "120Mi" } })),
    scheduling: dice.maybe(0.6, () => ({
      nodeSelector: dice.maybe(0.5, () => ({ rack: "r1" })),
      tolerations: dice.maybe(0.5, () => [{ key: "dedicated", operator: "Exists" as const }]),
    })),
  };
}

export function admissionObjects(dice: Dice): (LimitRange | RuntimeClass)[] {
  const ranges = ["default", "team-a"].map((namespace) => dice.maybe(0.7, () => limitRange(dice, namespace)));
  return [runtimeClass(dice), ...present(...ranges)];
}
