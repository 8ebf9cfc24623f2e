import { expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { podSpec, pool, textOf, workload } from "../objects.fixture.ts";

it("warns when a template's nodeName overfills its node", () => {
  const codesWith = (replicas: number): string[] => {
    const pinned = workload("Deployment", "web", replicas, podSpec({ nodeName: "n-1" }, "2"));
    return simulate(textOf(pool(1), pinned)).diagnostics.map(({ code }) => code);
  };
  expect([codesWith(2), codesWith(3)]).toEqual([[], ["node-overfull"]]);
});
