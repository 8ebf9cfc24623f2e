import { expect, it } from "vitest";
import { simulate } from "../api/index.ts";
import { pod, podSpec, pool, scenario, textOf } from "../cluster/objects.fixture.ts";

const infeasible = [{ type: "PodResizePending", status: "True", reason: "Infeasible" }];

it.each([
  ["counts what a shrinking pod still has", "1.34", "1", "3", [], null],
  ["counts what a growing pod asks for", "1.34", "3", "1", [], null],
  ["overlooks a resize that can never be made", "1.34", "3", "1", infeasible, "n-1"],
  ["goes by the spec before 1.33", "1.32", "1", "3", [], "n-1"],
])("%s", (_, scheduler, wanted, actual, conditions, node) => {
  const status = { conditions, containerStatuses: [{ name: "app", resources: { requests: { cpu: actual } } }] };
  const resizing = pod("old", podSpec({ nodeName: "n-1" }, wanted), {}, status);
  const run = simulate(textOf(scenario({ scheduler }), pool(1), resizing, pod("new", podSpec({}, "2"))));
  expect(run.decisions[0].node).toBe(node);
});
