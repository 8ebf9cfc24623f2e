import { expect, it } from "vitest";
import { load } from "../../analysis/run/load.ts";
import { simulate } from "../../api/index.ts";
import { decisionAnew } from "../../model/explanation.ts";
import { finish } from "../../model/task.ts";
import { apartFrom, pod, podSpec, pool, textOf } from "../objects.fixture.ts";

const member = (name, nodeName) => pod(name, podSpec({ nodeName, ...apartFrom("db") }), { labels: { app: "db" } });
const text = textOf(pool(3), member("db-0", "n-1"), member("db-1", "n-2"), member("db-2"));

it("explains where a listed pod could go, without counting the pod against itself or disturbing the run", () => {
  const { simulation } = finish(load({ text }));
  const before = simulation.explain(0);
  const anew = simulation.explain(decisionAnew(0));
  expect(anew).toMatchObject({ pod: "default/db-0", node: "n-1", tiedWith: ["n-3"] });
  expect(simulation.breakdown(decisionAnew(0), "n-2").rejections[0].evidence[0].pods).toEqual(["default/db-1"]);
  expect(simulation.explain(0)).toEqual(before);
});

it.each([-1, 1, 0.5])("keeps the library to the decisions of the run, which %d is not", (decision) => {
  expect(() => simulate(text).explain(decision)).toThrow(RangeError);
});
