import { expect, test } from "vitest";
import { check, fix } from "../../api/answers.ts";
import { apartFrom, budget, deployment, pool, textOf } from "../fixture.ts";

function scaling(minReplicas, maxReplicas) {
  const scaleTargetRef = { apiVersion: "apps/v1", kind: "Deployment", name: "web" };
  const spec = { minReplicas, maxReplicas, scaleTargetRef };
  return { apiVersion: "autoscaling/v2", kind: "HorizontalPodAutoscaler", metadata: { name: "web" }, spec };
}

const NODES = pool({ count: 4 });
const cellsOf = (...objects) => check(textOf(NODES, ...objects)).rows[0]!.cells;

test("a budget that holds at the written replicas stops a drain at the least", () => {
  const guarded = [deployment("web", 3), budget("web", { minAvailable: 2 })];
  expect(check(textOf(NODES, ...guarded, scaling(3, 6))).passed).toBe(true);
  const { drain } = cellsOf(...guarded, scaling(2, 6));
  expect(drain).toMatchObject({ result: "sticks", title: expect.stringMatching(/, with web at 2 replicas$/) });
  expect(drain!.draw.trial!.scaled).toMatchObject({ scale: { workload: "web", replicas: 2 } });
});

test("the most replicas must fit, and must roll", () => {
  const apart = deployment("web", 2, apartFrom("web"));
  expect(cellsOf(apart, scaling(2, 6)).scaleUp).toMatchObject({
    result: "sticks",
    cause: "there is room for 4 of 6 replicas",
    setting: "maxReplicas",
  });
  const three = check(textOf(pool({ count: 3 }), apart, scaling(2, 3)));
  expect(three.passed).toBe(false);
  expect(three.rows[0]!.cells).toMatchObject({
    scaleUp: { result: "finishes", fewest: 3 },
    rollout: { result: "sticks", title: "Restart web, with web at 3 replicas" },
  });
});

test("fix judges by the same trials, and edits the range", () => {
  const titlesOf = (...objects) => fix(textOf(NODES, ...objects)).fixes.map(({ title }) => title);
  expect(titlesOf(deployment("web", 3), budget("web", { minAvailable: 2 }), scaling(2, 6))).toContain(
    "Set minReplicas of web to 3",
  );
  expect(titlesOf(deployment("web", 2, apartFrom("web")), scaling(2, 6))).toContain("Set maxReplicas of web to 4");
});

test("a workload that is not autoscaled has no such column", () => {
  expect(cellsOf(deployment("web", 2))).not.toHaveProperty("scaleUp");
});
