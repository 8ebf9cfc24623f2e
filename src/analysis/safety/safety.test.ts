import { describe, expect, it } from "vitest";
import { finish } from "../../model/task.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { apartFrom, budget, deployment, pool, scenario, subjectOf, textOf } from "../fixture.ts";
import { type Safety, safetyOf } from "./safety.ts";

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
    const steps = [{ scale: { workload: "web", replicas: 3 } }, { drain: { node: "node-1" } }];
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

  it("lets the autoscaler start no node in the zone that is lost", () => {
    const growing = pool({ count: 3, max: 9, zones: ["a", "b", "c"] });
    const { rows } = safety(growing, deployment("web", 1, { nodeSelector: { [ZONE]: "a" } }));
    expect(rows[0]?.cells).toMatchObject({ nodeLoss: { result: "finishes" }, zoneLoss: { result: "strands" } });
  });

  it("tries every node, even of like ones, with every seed", () => {
    const { trials, seeds, passed } = safety(pool({ count: 40 }), deployment("web", 40));
    expect({ trials, seeds, passed }).toEqual({ trials: 5 * (1 + 2 * 40) + 1, seeds: 5, passed: true });
  });

  it("shows the user's own workload before it has tried the imported ones, and never as passed", () => {
    const imported = deployment("old", 3);
    Object.assign(imported.metadata, { creationTimestamp: "2025-06-01T08:00:00Z" });
    const reports = [...safetyOf(subjectOf(textOf(SIX, imported, deployment("web", 1))))];
    const { rows, passed } = reports.find(({ soFar }) => soFar)!.soFar as Safety;
    expect(passed).toBe(false);
    expect(rows[0]).toMatchObject({ workload: "default/web", cells: { rollout: { result: "finishes" } } });
    expect(rows.find(({ workload }) => workload === "default/old")?.cells.rollout).toBeUndefined();
  });
});
