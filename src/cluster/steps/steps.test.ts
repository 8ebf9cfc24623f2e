import { describe, expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { apartFrom, podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

const stepped = (steps, ...objects) =>
  simulate(textOf(scenario({ steps, ties: { "default/web-0": "n-1" } }), ...objects));
const nodesOf = ({ pods }) => pods.map(({ node }) => node).sort();
const stuckIn = ({ steps }) => steps.at(-1).stuck;
const oneANode = (kind, rest) => workload(kind, "web", 3, podSpec(apartFrom("web")), rest);

describe("what is stuck says why", () => {
  it("a rollout whose allowance rounds to nothing", () => {
    expect(stuckIn(stepped([{ restart: { workload: "web" } }], pool(3), oneANode("Deployment")))).toEqual([
      {
        kind: "rollout",
        subject: "default/web",
        reason: "25% of 3 rounds down to 0 unavailable, and the surge pod has no node",
        setting: "maxUnavailable",
        pods: ["default/web-3"],
      },
    ]);
  });

  it("but not a rollout that finishes", () => {
    const strategy = { rollingUpdate: { maxUnavailable: 1 } };
    expect(stuckIn(stepped([{ restart: { workload: "web" } }], pool(3), oneANode("Deployment", { strategy })))).toEqual(
      [],
    );
  });

  it("a rollout whose old pods are all gone and whose new ones do not all fit", () => {
    const apply = workload("Deployment", "web", 2, podSpec({}, "3"), { strategy: { type: "Recreate" } });
    expect(stuckIn(stepped([{ apply }], pool(1), workload("Deployment", "web", 2)))).toMatchObject([
      { kind: "rollout", reason: "the new pod has no node" },
    ]);
  });

  it("a drain that a budget holds up", () => {
    const budget = {
      apiVersion: "policy/v1",
      kind: "PodDisruptionBudget",
      metadata: { name: "web" },
      spec: { minAvailable: 3, selector: {} },
    };
    expect(stuckIn(stepped([{ drain: { node: "n-1" } }], pool(3), budget, oneANode("Deployment")))).toMatchObject([
      {
        kind: "drain",
        subject: "n-1",
        setting: "minAvailable",
        reason: "the budget web needs 3 pods available and has 3, so web-0 may not go",
      },
    ]);
  });

  it("a drain whose replacement has no node", () => {
    expect(stuckIn(stepped([{ drain: { node: "n-1" } }], pool(3), oneANode("Deployment")))).toMatchObject([
      { kind: "replacement", pods: ["default/web-3"] },
    ]);
  });
});

describe("a failed node", () => {
  const fail = { fail: { node: "n-1" } };
  const web = (kind) => workload(kind, "web", 1);

  it("has its pods replaced once their toleration runs out", () => {
    expect(nodesOf(stepped([fail], pool(2), web("Deployment")))).toEqual(["n-2"]);
    expect(nodesOf(stepped([fail, { wait: "349s" }], pool(2), web("Deployment")))).toEqual(["n-1"]);
    expect(nodesOf(stepped([fail, { wait: "350s" }], pool(2), web("Deployment")))).toEqual(["n-2"]);
  });

  it("keeps them if it is back in time", () => {
    const run = stepped(
      [fail, { wait: "1m" }, { recover: { node: "n-1" } }, { wait: "1h" }],
      pool(2),
      web("Deployment"),
    );
    expect(run.decisions).toHaveLength(1);
  });

  it("blocks a StatefulSet's replacement until it recovers", () => {
    expect(stuckIn(stepped([fail], pool(2), web("StatefulSet")))[0].reason).toContain("web-0 stays Terminating on n-1");
    expect(stepped([fail, { recover: { node: "n-1" } }], pool(2), web("StatefulSet")).decisions).toHaveLength(2);
  });

  it("loses no pod when every node is down", () => {
    expect(
      nodesOf(stepped([{ fail: { zone: "a" } }, { wait: "1h" }], pool(2, { zones: ["a"] }), web("Deployment"))),
    ).toEqual(["n-1"]);
  });

  it("has its evictions called off while every node is down, and resumed when one is back", () => {
    const outage = [fail, { wait: "1m" }, { fail: { node: "n-2" } }, { wait: "1h" }];
    const back = [...outage, { recover: { node: "n-2" } }];
    const nodesAfter = (steps) => nodesOf(stepped(steps, pool(2), web("Deployment")));
    expect([outage, back, [...back, { wait: "6m" }]].map(nodesAfter)).toEqual([["n-1"], ["n-1"], ["n-2"]]);
  });

  const restart = { restart: { workload: "web" } };

  it("makes a StatefulSet's rollout stick", () => {
    expect(stuckIn(stepped([fail, restart], pool(2), web("StatefulSet")))).toMatchObject([{ kind: "rollout" }]);
  });

  describe("in a DaemonSet's rollout", () => {
    const rolled = (rollingUpdate, ...later) => {
      const set = workload("DaemonSet", "web", undefined, podSpec(), { updateStrategy: { rollingUpdate } });
      const run = stepped([fail, restart, ...later], pool(3), set);
      return { replaced: run.decisions.length - 3, stuck: stuckIn(run).map(({ reason }) => reason) };
    };
    const surging = { maxSurge: 1, maxUnavailable: 0 };

    it("uses up one of maxUnavailable, but none of maxSurge", () => {
      expect([{}, { maxUnavailable: 2 }, surging].map((update) => rolled(update))).toEqual([
        { replaced: 0, stuck: ["web-0 stays Terminating on n-1, and the other nodes wait for it"] },
        { replaced: 2, stuck: [] },
        { replaced: 2, stuck: [] },
      ]);
    });

    it.each([{}, { maxUnavailable: 2 }, surging])("catches up when it recovers, with %j", (update) => {
      expect(rolled(update, { recover: { node: "n-1" } })).toEqual({ replaced: 3, stuck: [] });
    });
  });
});

it("lets a pod stay under a NoExecute taint for its tolerationSeconds", () => {
  const patient = workload(
    "Deployment",
    "web",
    1,
    podSpec({ tolerations: [{ key: "repair", operator: "Exists", effect: "NoExecute", tolerationSeconds: 600 }] }),
  );
  const taint = { taint: { node: "n-1", key: "repair", effect: "NoExecute" } };
  const decisionsAfter = (...steps) => stepped([taint, ...steps], pool(2), patient).decisions.length;
  expect([decisionsAfter({ wait: "9m" }), decisionsAfter({ wait: "10m" })]).toEqual([1, 2]);
  expect(decisionsAfter({ untaint: { node: "n-1", key: "repair" } }, { wait: "1h" })).toBe(1);
});

it("moves a DaemonSet's pods with a node's labels", () => {
  const agent = workload("DaemonSet", "agent", undefined, podSpec({ nodeSelector: { logs: "on" } }));
  const label = (node, logs) => ({ label: { node, labels: { logs } } });
  expect(nodesOf(stepped([label("n-1", "on"), label("n-2", "on"), label("n-1", null)], pool(3), agent))).toEqual([
    "n-2",
  ]);
});

it("says when a step does less than it was asked to", () => {
  const notesOf = (...steps) => stepped(steps, pool(2), workload("StatefulSet", "web", 1)).steps.at(-1).notes;
  expect(notesOf({ untaint: { node: "n-1", key: "gpu" } })).toEqual(["n-1 has no taint of the key gpu."]);
  expect(notesOf({ fail: { node: "n-1" } }, { delete: { pod: "web-0" } })).toEqual([
    expect.stringContaining("--force"),
  ]);
});

describe("a step that cannot run is refused at its line", () => {
  it.each([
    [{ drain: { node: "n-9" } }, "No node is named n-9 when this step runs. There are n-1 and n-2."],
    [{ fail: { zone: "z" } }, "No zone is named z when this step runs. There is none."],
    [
      {
        apply: workload("Deployment", "a/web", 1, podSpec(), {
          selector: { matchExpressions: [{ key: "app", operator: "Exists" }] },
        }),
      },
      "The selector of a Deployment cannot be changed. Keep it, or give the new workload another name.",
    ],
    [{ restart: { workload: "web" } }, "web could be a/web and b/web. Write it as namespace/name."],
  ])("%j", (step, message) => {
    const run = stepped([step], pool(2), workload("Deployment", "a/web", 1), workload("Deployment", "b/web", 1));
    expect(run.diagnostics).toMatchObject([{ severity: "error", message, line: 1 }]);
    expect(run.pods).toEqual([]);
  });
});

it("refuses more pods than the limit before it places any", () => {
  const run = simulate(textOf(pool(1), workload("Deployment", "a", 200_000), workload("Deployment", "b", 200_000)));
  expect(run.diagnostics).toMatchObject([{ code: "limit", line: 5 }]);
});
