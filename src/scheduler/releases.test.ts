import { describe, expect, it } from "vitest";
import { simulate } from "../api/index.ts";
import {
  apartFrom,
  configuration,
  pod,
  podSpec,
  pool,
  scenario,
  textOf,
  workload,
} from "../cluster/objects.fixture.ts";
import { HOSTNAME, PREFERRED, REQUIRED } from "../model/well-known.ts";

const near = (app) => ({ labelSelector: { matchLabels: { app } }, topologyKey: HOSTNAME });
const packed = podSpec({ affinity: { podAffinity: { [PREFERRED]: [{ weight: 100, podAffinityTerm: near("a") }] } } });
const small = { node: { allocatable: { cpu: 2, memory: "4Gi" } } };

/** The totals of the first replica's node and of an empty one, less what is equal everywhere. */
function secondReplica(scheduler, ...more) {
  const run = simulate(textOf(scenario({ scheduler }), workload("ReplicaSet", "a", 2, packed), ...more));
  const { nodes } = run.explain(1);
  const differs = (plugin) => new Set(nodes.map(({ scores }) => scores[plugin].weighted)).size > 1;
  const total = ({ scores }) =>
    Object.keys(scores)
      .filter(differs)
      .reduce((sum, plugin) => sum + scores[plugin].weighted, 0);
  const isHome = ({ name }) => name === run.decisions[0].node;
  return { home: total(nodes.find(isHome)), empty: total(nodes.find((node) => !isHome(node))) };
}

describe("Packing's second replica", () => {
  it("leaves on 1.4, 25 to 23", () => {
    expect(secondReplica("1.4", pool(3, small))).toEqual({ home: 23, empty: 25 });
  });

  it("stays on 1.4 when the nodes share a zone, 23 to 18", () => {
    expect(secondReplica("1.4", pool(3, { ...small, zones: ["a"] }))).toEqual({ home: 23, empty: 18 });
  });

  it("stays on 1.4 when affinity weighs 2, 33 to 25", () => {
    const doubled = configuration({ plugins: { score: { enabled: [{ name: "InterPodAffinity", weight: 2 }] } } });
    expect(secondReplica("1.4", pool(3, small), doubled)).toEqual({ home: 33, empty: 25 });
  });

  it("stays on 1.34, 449 to 374", () => {
    expect(secondReplica("1.34", pool(3, small))).toEqual({ home: 449, empty: 374 });
  });
});

describe("a second project with the same anti-affinity", () => {
  const pendingOn = (scheduler, term) => {
    const projects = ["one", "two"].map((namespace) =>
      workload("ReplicaSet", `${namespace}/sample`, 2, podSpec(apartFrom("sample", term))),
    );
    return simulate(textOf(scenario({ scheduler }), pool(2), ...projects))
      .pods.filter(({ node }) => !node)
      .map(({ pod }) => pod);
  };

  it.each([
    ["1.5", {}, true],
    ["1.4", {}, false],
    ["1.34", {}, false],
    ["1.4", { namespaces: [] }, true],
    ["1.34", { namespaces: [] }, false],
    ["1.34", { namespaceSelector: {} }, true],
  ])("on %s with %j is blocked: %s", (scheduler, term, blocked) => {
    expect(pendingOn(scheduler, term)).toEqual(blocked ? ["two/sample-0", "two/sample-1"] : []);
  });
});

it("deals ties in turn on 1.4, from the last name down", () => {
  const free = podSpec({
    containers: [{ name: "app", image: "app:1", resources: { requests: { cpu: "1m", memory: "1Mi" } } }],
  });
  const run = simulate(
    textOf(scenario({ scheduler: "1.4" }), pool(3), ...["p", "q", "r", "s"].map((name) => pod(name, free))),
  );
  expect(run.decisions.map(({ node }) => node)).toEqual(["n-3", "n-2", "n-1", "n-3"]);
});

it("lets different pods meet two required terms on 1.4, and not today", () => {
  const partners = ["x", "y"].map((app) => pod(app, podSpec({ nodeName: "n-1" }), { labels: { app } }));
  const needy = pod("needy", podSpec({ affinity: { podAffinity: { [REQUIRED]: [near("x"), near("y")] } } }));
  const nodeOn = (scheduler) =>
    simulate(textOf(scenario({ scheduler }), pool(2), ...partners, needy)).decisions[0].node;
  expect([nodeOn("1.4"), nodeOn("1.34")]).toEqual(["n-1", null]);
});

describe("an old scheduler's failure", () => {
  const messageOn = (scheduler, ...nodes) =>
    simulate(textOf(scenario({ scheduler }), ...nodes, pod("big", podSpec({}, "64")))).decisions[0].message;
  const down = {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: "down" },
    status: { allocatable: { cpu: 99, memory: "64Gi", pods: 9 }, conditions: [{ type: "Ready", status: "False" }] },
  };

  it.each([
    ["1.4", "fit failure on node (n-1): Insufficient cpu\nfit failure on node (n-2): Insufficient cpu\n"],
    ["1.5", "fit failure summary on nodes : Insufficient cpu (2)"],
  ])("on %s has no word on a node that is down", (scheduler, detail) => {
    expect(messageOn(scheduler, pool(2), down)).toBe(`pod (big) failed to fit in any node\n${detail}`);
    expect(messageOn(scheduler, down)).toBe("no nodes available to schedule pods");
  });

  it("names every predicate that a node fails", () => {
    const picky = pod("big", podSpec({ nodeSelector: { disk: "ssd" } }, "64"));
    expect(simulate(textOf(scenario({ scheduler: "1.5" }), pool(2), picky)).decisions[0].message).toContain(
      "Insufficient cpu (2), MatchNodeSelector (2)",
    );
  });
});

it("scores the change in balance on 1.36", () => {
  const balanceOn = (scheduler) =>
    simulate(textOf(scenario({ scheduler }), pool(2), pod("p", podSpec({}, "2")))).explain(0).nodes[0].scores
      .NodeResourcesBalancedAllocation.raw;
  // Half the CPU and a 32nd of the memory: 76 after, 100 before.
  expect([balanceOn("1.34"), balanceOn("1.36")]).toEqual([76, 63]);
});

it("says what an old scheduler ignores", () => {
  const spread = podSpec({
    topologySpreadConstraints: [{ ...near("a"), maxSkew: 1, whenUnsatisfiable: "DoNotSchedule" }],
  });
  const { diagnostics } = simulate(
    textOf(scenario({ scheduler: "1.5" }), pool(2), workload("Deployment", "a", 2, spread)),
  );
  expect(diagnostics).toMatchObject([{ severity: "warning", code: "newer-than-scheduler", line: 5 }]);
});
