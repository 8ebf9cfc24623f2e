import { describe, expect, it } from "vitest";
import type { Expectation } from "../../model/expectation.ts";
import type { Step } from "../../model/scenario.ts";
import { ZONE } from "../../model/well-known.ts";
import { apartFrom, deployment, pool, ran, scenario, textOf } from "../fixture.ts";
import { type JudgedExpectation, judge } from "./expectations.ts";

/** Four nodes in two zones, with web one to a node. */
function verdict(expectation: Expectation, replicas: number, ...steps: Step[]): JudgedExpectation {
  const workloads = [deployment("web", replicas, apartFrom("web")), deployment("db", 1)];
  return judge(
    expectation,
    ran(textOf(pool({ count: 4, zones: ["a", "b"] }), ...workloads, scenario({ steps }))).simulation,
  );
}

describe("an expectation", () => {
  it("names the Pending pods, of its workload alone", () => {
    expect(verdict({ allPlaced: true }, 5)).toMatchObject({ holds: false, found: "web-4 is Pending" });
    expect(verdict({ allPlaced: true, workload: "db" }, 5).holds).toBe(true);
  });

  it("sees a dip that is over by the end", () => {
    const steps: Step[] = [{ fail: { zone: "a" } }, { recover: { zone: "a" } }];
    expect(verdict({ workload: "web", minAvailable: 2 }, 4, ...steps).holds).toBe(true);
    expect(verdict({ workload: "web", minAvailable: 3 }, 4, ...steps)).toMatchObject({
      holds: false,
      found: "the fewest is 2, during “Fail zone a”",
    });
  });

  it("counts pods per domain, and nodes", () => {
    expect(verdict({ workload: "web", maxPerDomain: 1 }, 4).holds).toBe(true);
    expect(verdict({ workload: "web", maxPerDomain: 1, topologyKey: ZONE }, 3).pods).toHaveLength(2);
    expect(verdict({ workload: "web", maxNodes: 3 }, 3).holds).toBe(true);
    expect(verdict({ workload: "web", maxNodes: 3 }, 4).holds).toBe(false);
  });

  it("fails when it names a workload or a label that is not there", () => {
    expect(verdict({ workload: "wbe", allPlaced: true }, 1).found).toBe("no workload is named wbe");
    expect(verdict({ maxPerDomain: 1, topologyKey: "rack" }, 1).holds).toBe(false);
  });
});
