import { expect, it } from "vitest";
import { play, running, scaled } from "../cluster/autoscaler/autoscaler.fixture.ts";
import { podSpec, pool, workload } from "../cluster/objects.fixture.ts";
import { autoscalerLines } from "./print-autoscaler.ts";

it("prints what changed, why each node stays and why no node is added", () => {
  const objects = [
    scaled("n", 1, { max: 3 }),
    running("bare", "n-1", { kind: null, cpu: "2" }),
    workload("Deployment", "web", 3, podSpec({}, "3")),
  ];
  expect(autoscalerLines(play(objects))).toEqual([
    "Autoscaler",
    "  Added: n-2 n-3",
    "  Stays: n-1",
    "    bare has no controller, so nothing would replace it. (NotReplicated)",
    '    Run it from a Deployment, or annotate it cluster-autoscaler.kubernetes.io/safe-to-evict: "true".',
    "  Stays: n-2 n-3",
    "    Its pods request 75% of its CPU, and it may go only at or below 50%. (NotUnderutilized)",
    "    Lower the requests, or raise the threshold.",
    "  No new node for: web-2",
    "    No node can be added. In n: the pool is at its max.",
    "    Raise the max of n.",
    "    NotTriggerScaleUp: pod didn't trigger scale-up: 1 max node group size reached",
  ]);
});

it("is silent without an autoscaled pool", () => {
  expect(autoscalerLines(play([pool(1)]))).toEqual([]);
});
