// Full nodes, and one pod that outranks some of what runs on them.
import type { KubeObject, Pod, PodDisruptionBudget, PriorityClass } from "../../src/model/objects.ts";
import type { Dice } from "./dice.ts";
import { pod } from "./pods.ts";
import { labelSelector } from "./rules.ts";
import { nodeName } from "./vocabulary.ts";

const PODS_A_NODE = 3;

function priorityClass(name: string, value: number, rest?: Partial<PriorityClass>): PriorityClass {
  return { apiVersion: "scheduling.k8s.io/v1", kind: "PriorityClass", metadata: { name }, value, ...rest };
}

/** The scheduler reads only a budget's status. */
function budget(dice: Dice, index: number): PodDisruptionBudget {
  return {
    apiVersion: "policy/v1",
    kind: "PodDisruptionBudget",
    metadata: { name: `budget-${index}`, namespace: dice.pick("default", "default", "team-a") },
    spec: { maxUnavailable: 2, selector: labelSelector(dice) },
    status: { disruptionsAllowed: dice.pick(0, 0, 1, 2) },
  };
}

/** No two start together, or the choice between nodes could be left to chance. */
function runningPods(dice: Dice, nodeCount: number): Pod[] {
  const minutes = dice.shuffle([...Array(nodeCount * PODS_A_NODE).keys()]);
  return minutes.map((minute, index) => ({
    ...pod(dice, `p${index}`, {
      nodeName: nodeName(index % nodeCount),
      priorityClassName: dice.pick("low", "low", "middle", "high"),
    }),
    status: { phase: "Running", startTime: `2026-01-01T00:${String(minute).padStart(2, "0")}:00Z` },
  }));
}

export function contest(dice: Dice, nodeCount: number): KubeObject[] {
  const classes = [
    priorityClass("low", 10),
    priorityClass("middle", 100),
    priorityClass("usual", 500, { globalDefault: true }),
    priorityClass("high", 1000),
    priorityClass("polite", 5000, { preemptionPolicy: "Never" }),
  ];
  const priorityClassName = dice.allows("budgets")
    ? dice.pick("middle", "high", "high", "polite", "system-cluster-critical", undefined)
    : dice.pick("middle", "high", "high");
  const urgent = pod(dice, "urgent", { priorityClassName });
  urgent.spec.containers[0]!.resources = { requests: { cpu: dice.pick("900m", "1200m", "1800m") } };
  const budgets = dice.times(0, dice.allows("budgets") ? 5 : 1, (index) => budget(dice, index));
  return [...classes, ...budgets, ...runningPods(dice, nodeCount), urgent];
}
