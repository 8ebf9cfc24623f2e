import { describe, expect, it } from "vitest";
import { eventCount } from "../../model/events.ts";
import { finish } from "../../model/task.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { apartFrom, budget, deployment, pool, ran, scenario, subjectOf, textOf } from "../fixture.ts";
import { type Safety, safetyOf } from "./safety.ts";
import { planTrials } from "./trials.ts";

function safety(...objects: object[]): Safety {
  return finish(safetyOf(subjectOf(textOf(...objects))));
}

const SIX = pool({ count: 6, zones: ["a", "b", "c"] });

describe("the safety check", () => {
  it("counts the fewest replicas in each disruption", () => {
    const { passed, rows } = safety(SIX, deployment("web", 6));
    expect(passed).toBe(true);
    expect(rows[0]?.cells).toMatchObject({
      rollout: { result: "finishes", fewest: 5, replicas: 6, trials: 5 },
      drain: { result: "finishes", fewest: 5, trials: 30 },
      nodeLoss: { result: "finishes", fewest: 5 },
      zoneLoss: { result: "finishes", fewest: 4, trials: 15 },
    });
  });

  it("blames a stuck drain on the workload whose budget stops it", () => {
    const { passed, rows } = safety(
      pool({ count: 2 }),
      deployment("web", 2),
      deployment("db", 1),
      budget("db", { minAvailable: 1 }),
    );
    expect(passed).toBe(false);
    expect(rows.map(({ workload, cells }) => [workload, cells.drain?.result, cells.drain?.setting])).toEqual([
      ["default/db", "sticks", "minAvailable"],
      ["default/web", "finishes", undefined],
    ]);
  });

  it("reports a pod that is not replaced, without failing", () => {
    const { passed, rows } = safety(pool({ count: 4 }), deployment("web", 4, apartFrom("web")));
    expect(passed).toBe(true);
    expect(rows[0]?.cells.drain).toMatchObject({
      result: "strands",
      message: expect.stringContaining("anti-affinity"),
    });
  });

  it.each<[object[], string]>([
    [[pool({ count: 1 }), deployment("web", 2)], "every node is down"],
    [[SIX, deployment("web", 1, { tolerations: [{ operator: "Exists" }] })], "1 pod tolerates an unreachable node"],
  ])("does not say that pods recover when they stay on the lost node", (objects, cause) => {
    const { nodeLoss } = safety(...objects).rows[0]!.cells;
    expect(nodeLoss).toMatchObject({ result: "strands", cause: expect.stringContaining(cause) });
  });

  it("rolls each of two workloads that share a name", () => {
    const namesake = { ...deployment("other", 1), kind: "StatefulSet", metadata: { name: "web" } };
    const { rows } = safety(pool({ count: 3 }), namesake, deployment("web", 3, apartFrom("web")));
    expect(rows.map(({ kind, cells }) => [kind, cells.rollout?.result])).toEqual([
      ["Deployment", "sticks"],
      ["StatefulSet", "finishes"],
    ]);
  });

  it("starts after the steps that disrupt nothing", () => {
    const steps = [{ scale: { workload: "web", replicas: 3 } }, { delete: { pod: "web-0" } }];
    const { rows } = safety(pool({ count: 3 }), deployment("web", 1, apartFrom("web")), scenario({ steps }));
    expect(rows[0]?.cells.rollout).toMatchObject({ result: "sticks", draw: { trial: { after: 1 } } });
  });

  it("fails an expectation that only pinned ties meet", () => {
    const topologySpreadConstraints = [
      {
        maxSkew: 1,
        topologyKey: HOSTNAME,
        whenUnsatisfiable: "DoNotSchedule" as const,
        labelSelector: { matchLabels: { app: "web" } },
      },
    ];
    const ties = { "default/web-0": "node-1", "default/web-1": "node-2", "default/web-2": "node-3" };
    const { passed, expectations } = safety(
      SIX,
      deployment("web", 3, { topologySpreadConstraints }),
      scenario({ ties, expect: [{ maxPerDomain: 1, topologyKey: ZONE }] }),
    );
    expect(passed).toBe(false);
    expect(expectations[0]?.draw.own).toBeUndefined();
  });

  it("samples a large cluster by groups of like nodes, and misses no workload", () => {
    const { simulation } = ran(textOf(pool({ count: 60 }), deployment("web", 60), deployment("db", 1)));
    const { trials, sampled } = planTrials(simulation, eventCount(simulation.timeline()), 20);
    expect(sampled).toEqual([{ noun: "node", tried: 2, of: 60 }]);
    expect(trials.filter(({ disruption }) => disruption === "drain").map(({ workloads }) => workloads.size)).toEqual([
      2, 1,
    ]);
  });
});
