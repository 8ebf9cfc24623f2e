import { expect, test } from "vitest";
import { budget } from "../../analysis/fixture.ts";
import { check, simulate } from "../../api/index.ts";
import { podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

const drain = scenario({ steps: [{ drain: { node: "n-1" } }] });

test("a drain names each budget that holds it, and the table gives each workload its own", () => {
  const guarded = ["web", "db"].flatMap((app) => [workload("Deployment", app, 1), budget(app, { minAvailable: 1 })]);
  const [stuck] = simulate(textOf(pool(1), ...guarded, drain)).steps[1]!.stuck;
  expect(stuck!.reason).toMatch(/^the budget web .*; and the budget db /);
  expect(check(textOf(pool(1), ...guarded)).rows.map(({ cells }) => cells.drain?.cause)).toEqual([
    "the budget web needs 1 pod available and has 1, so web-0 may not go",
    "the budget db needs 1 pod available and has 1, so db-0 may not go",
  ]);
});

test("a pod that tolerates the cordon and comes back keeps the node from emptying", () => {
  const tolerant = workload("Deployment", "web", 1, podSpec({ tolerations: [{ operator: "Exists" }] }));
  expect(simulate(textOf(pool(1), tolerant, drain)).steps[1]!.stuck).toMatchObject([
    { kind: "drain", reason: "web-1 tolerates the cordon, and comes back", setting: "tolerations" },
  ]);
  expect(check(textOf(pool(1), tolerant)).passed).toBe(false);
});
