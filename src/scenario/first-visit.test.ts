import { expect, it } from "vitest";
import { ran } from "../analysis/fixture.ts";
import { FIRST_VISIT, FIRST_VISIT_REST } from "./first-visit.ts";

it("comes to rest on the sixth replica, which leaves 686 to 664 as it does on a real cluster", () => {
  const { simulation, diagnostics } = ran(FIRST_VISIT);
  const landed = simulation.outcome.decisions.slice(0, FIRST_VISIT_REST).map(({ node }) => node);
  expect(diagnostics).toEqual([]);
  expect(landed).toEqual(["node-3", "node-3", "node-3", "node-3", "node-3", "node-4"]);
  expect(simulation.explain(FIRST_VISIT_REST - 1).nodes.map(({ total }) => total)).toEqual([686, null, 664, 686, null]);
});
