// What the recordings cannot show: they end at the first round or the first disruption.
import { describe, expect, it } from "vitest";
import { safetySentence } from "../../api/answer-words.ts";
import { check, simulate } from "../../api/index.ts";
import { CAPACITY_TYPE, DO_NOT_DISRUPT, POOL_HASH, POOL_HASH_VERSION } from "../../model/karpenter.ts";
import { ZONE } from "../../model/well-known.ts";
import { budget, running, spreadOver } from "../autoscaler/autoscaler.fixture.ts";
import { apartFrom, podSpec, textOf, workload } from "../objects.fixture.ts";
import { managedNode, nodePool, play, ratherApartFrom, TYPES } from "./karpenter.fixture.ts";

const web = (replicas, spec = {}, cpu = "500m") => workload("Deployment", "web", replicas, podSpec(spec, cpu));
const waiting = (wait) => ({ steps: [{ wait }] });
const names = (run) => run.nodes.map(({ name }) => name);
const pending = (run) => run.pods.filter(({ node }) => !node).length;
const codes = (run) => run.diagnostics.map(({ code }) => code);
const held = (value) => ({ metadata: { annotations: { [DO_NOT_DISRUPT]: value } } });
const disrupting = (rest) => nodePool({ disruption: { consolidateAfter: "0s", ...rest } });

describe("provisioning", () => {
  it("lets the scheduler place the pods on what it launched, and prices the nodes", () => {
    const run = play([TYPES, nodePool(), web(6)]);
    expect(run.karpenter[0].claims).toMatchObject([{ node: "p-1", type: "medium", price: 0.2 }]);
    expect(run.nodes).toEqual([{ name: "p-1", pool: "p" }]);
    expect([pending(run), run.cost]).toEqual([0, { total: 0.2, unpriced: 0, illustrative: false }]);
  });

  it("gets zone anti-affinity its nodes one round at a time", () => {
    const run = play([TYPES, nodePool(), web(4, apartFrom("web", { topologyKey: ZONE }))]);
    expect(run.karpenter.map(({ claims }) => claims.length)).toEqual([1, 1, 1]);
    expect(Object.keys(run.karpenter.at(-1).failed)).toHaveLength(1);
  });

  it("launches nothing in a zone that has failed, until it recovers", () => {
    const objects = [TYPES, nodePool(), web(3, spreadOver(ZONE, "web"))];
    const fail = { fail: { zone: "a" } };
    expect(pending(play(objects, { steps: [fail] }))).toBe(1);
    expect(pending(play(objects, { steps: [fail, { recover: { zone: "a" } }] }))).toBe(0);
  });

  it("gives a node the custom label that its pod chose", () => {
    const pool = nodePool({}, { requirements: [{ key: "team", operator: "Exists" }] });
    const run = play([TYPES, pool, web(1, { nodeSelector: { team: "red" } })]);
    expect([pending(run), codes(run)]).toEqual([0, []]);
  });

  it("launches a node for a pod whose volume the others cannot attach", () => {
    const driver = "ebs.csi.aws.com";
    const limit = {
      apiVersion: "storage.k8s.io/v1",
      kind: "CSINode",
      metadata: { name: "n" },
      spec: { drivers: [{ name: driver, nodeID: "n", allocatable: { count: 1 } }] },
    };
    const storageClass = {
      apiVersion: "storage.k8s.io/v1",
      kind: "StorageClass",
      metadata: { name: "ebs" },
      provisioner: driver,
      volumeBindingMode: "WaitForFirstConsumer",
    };
    const volumeClaimTemplates = [{ metadata: { name: "data" }, spec: { storageClassName: "ebs" } }];
    const db = workload("StatefulSet", "db", 2, podSpec(), { volumeClaimTemplates });
    const run = play([TYPES, nodePool(), managedNode("n"), limit, storageClass, db]);
    expect([names(run), pending(run)]).toEqual([["n", "p-1"], 0]);
  });

  it("counts on a listed claim whose node has yet to register", () => {
    const { metadata, status } = managedNode("p-x");
    const claim = { apiVersion: "karpenter.sh/v1", kind: "NodeClaim", metadata, status };
    expect(names(play([TYPES, nodePool(), claim, web(1)]))).toEqual(["p-x"]);
  });
});

describe("disruption", () => {
  it("waits for consolidateAfter from a node's last pod", () => {
    const objects = [TYPES, disrupting({ consolidateAfter: "10m" }), web(1)];
    const left = (wait) =>
      names(play(objects, { steps: [{ wait: "1h" }, { scale: { workload: "web", replicas: 0 } }, { wait }] }));
    expect([left("9m"), left("11m")]).toEqual([["p-1"], []]);
  });

  it("replaces a node with a smaller one when the pods shrink", () => {
    const run = play([TYPES, nodePool(), web(12)], {
      steps: [{ scale: { workload: "web", replicas: 2 } }, { wait: "15m" }],
    });
    expect(run.karpenter.find(({ disrupted }) => disrupted)).toMatchObject({ claims: [{ type: "small" }] });
    expect([run.cost.total, pending(run)]).toEqual([0.1, 0]);
  });

  it("holds a node until a do-not-disrupt duration has run out", () => {
    const objects = [TYPES, nodePool(), managedNode("n", "large"), running("job", "n", held("1h"))];
    expect(play(objects, waiting("59m")).karpenter.at(-1).kept.n).toContain("Pod=default/job");
    expect(names(play(objects, waiting("62m")))).toEqual(["p-1"]);
  });

  it("keeps to a budget's schedule, in UTC", () => {
    const objects = [
      TYPES,
      disrupting({ budgets: [{ nodes: "0", schedule: "@midnight", duration: "2h" }] }),
      managedNode("n"),
    ];
    expect(play(objects, waiting("119m")).karpenter.at(-1).kept.n).toContain("blocking budget");
    expect(names(play(objects, waiting("121m")))).toEqual([]);
  });

  it("lets nothing go under a schedule that it cannot read, and says so", () => {
    const run = play(
      [TYPES, disrupting({ budgets: [{ schedule: "0 99 * * *", duration: "1h" }] }), managedNode("n")],
      waiting("1h"),
    );
    expect([names(run), codes(run)]).toEqual([["n"], ["karpenter-schedule"]]);
  });

  it("expires a node whatever the budgets, and a pod stalls its drain only for the grace period", () => {
    const pool = (node) =>
      nodePool(
        { disruption: { consolidateAfter: "Never", budgets: [{ nodes: "0" }] } },
        { expireAfter: "3h", ...node },
      );
    const rest = [TYPES, managedNode("n"), running("db", "n"), budget("db", 0)];
    const stalled = play([pool({}), ...rest], waiting("5h"));
    expect([names(stalled), stalled.karpenter.at(-1).kept.n]).toEqual([
      ["n"],
      "Node is deleting or marked for deletion",
    ]);
    const forced = play([pool({ terminationGracePeriod: "1h" }), ...rest], waiting("5h"));
    expect([names(forced), pending(forced)]).toEqual([["p-1"], 0]);
  });

  it("keeps the node that it launched for a pod that its budget holds on an expired node", () => {
    const { spec, ...rest } = budget("db", 0);
    const needed = { ...rest, spec: { selector: spec.selector, minAvailable: 1 } };
    const run = play([TYPES, nodePool(), managedNode("n"), running("db", "n"), needed], waiting("800h"));
    expect([names(run), codes(run)]).toEqual([["n", "p-1"], []]);
  });

  it("drifts a claim when its pool's template is edited", () => {
    const node = managedNode("n");
    const claim = {
      apiVersion: "karpenter.sh/v1",
      kind: "NodeClaim",
      metadata: { ...node.metadata, annotations: { [POOL_HASH]: "1", [POOL_HASH_VERSION]: "v3" } },
      spec: nodePool().spec.template.spec,
      status: { nodeName: "n" },
    };
    const reasons = (pool) =>
      play([TYPES, pool, node, claim, running("a", "n")], waiting("1h")).karpenter.flatMap(
        ({ disrupted }) => disrupted?.reason ?? [],
      );
    expect(reasons(nodePool())).toEqual([]);
    expect(reasons(nodePool({}, { startupTaints: [{ key: "cni", effect: "NoSchedule" }] }))).toEqual(["Drifted"]);
  });

  it("replaces a drifted node once the budget for drift lifts, whatever else kept it", () => {
    const budgets = [{ nodes: "0", reasons: ["Drifted"], schedule: "@daily", duration: "2h" }];
    const pool = nodePool(
      { disruption: { consolidateAfter: "0s", budgets } },
      {
        requirements: [
          { key: ZONE, operator: "In", values: ["b"] },
          { key: CAPACITY_TYPE, operator: "In", values: ["on-demand"] },
        ],
      },
    );
    const objects = [TYPES, pool, managedNode("n"), running("a", "n")];
    expect(play(objects, waiting("1h")).karpenter.at(-1).kept.n).toMatch(/cheaper node; .* Drifted due to/);
    expect(names(play(objects, waiting("3h")))).toEqual(["p-1"]);
  });

  it("leaves a preference its nodes for a year", () => {
    const run = play([TYPES, nodePool(), web(3, ratherApartFrom("web"))], waiting("8760h"));
    expect([pending(run), run.karpenter.filter(({ expired }) => expired).length, codes(run)]).toEqual([0, 12, []]);
  });
});

describe("what the text lacks", () => {
  const unchecked = (...objects) => check(textOf(...objects)).unchecked.map(({ message }) => message);

  it("is assumed for instance types, at prices marked illustrative", () => {
    const run = play([nodePool(), web(1)]);
    expect([codes(run), run.cost.illustrative, pending(run)]).toEqual([["assumed-instance-types"], true, 0]);
  });

  it("is not guessed for a pod that no assumed type suits", () => {
    expect(unchecked(nodePool(), web(1, {}, "200"))).toEqual([expect.stringContaining("cannot tell")]);
  });

  it("keeps a lack of room from being called unsafe, or a pod from running nowhere", () => {
    const result = check(textOf(managedNode("n"), web(1, { nodeSelector: { team: "red" } })));
    expect([result.passed, safetySentence(result), codes(result)]).toEqual([
      false,
      expect.stringMatching(/^Cannot tell/),
      ["karpenter-pools-missing"],
    ]);
  });

  it("is named for nodes without their pool", () => {
    expect(unchecked(managedNode("n"), web(1))).toEqual([
      expect.stringContaining("kubectl get nodepools.karpenter.sh"),
    ]);
  });
});

describe("a pool that the API server would refuse", () => {
  const requiring = (requirement) =>
    nodePool({}, { requirements: [{ key: "a", operator: "In", values: ["x"], ...requirement }] });
  it.each([
    ["weight", nodePool({ weight: 0 })],
    ["minValues", requiring({ minValues: 2 })],
    ["operator", requiring({ values: [] })],
    ["values", requiring({ operator: "Gt" })],
    ["key", requiring({ key: "kubernetes.io/hostname" })],
    ["key", requiring({ key: "karpenter.sh/nodepool" })],
    ["expireAfter", nodePool({}, { expireAfter: "30d" })],
    ["disruption", nodePool({ disruption: { consolidationPolicy: "WhenEmpty" } })],
    ["nodes", disrupting({ budgets: [{ nodes: 1 }] })],
    ["nodes", disrupting({ budgets: [{ nodes: "101%" }] })],
    ["schedule", disrupting({ budgets: [{ schedule: "@daily" }] })],
  ])("has an error at its %s", (field, pool) => {
    const text = JSON.stringify(pool, null, 1);
    const errors = simulate(text).diagnostics.filter(({ severity }) => severity === "error");
    expect(errors.map(({ line }) => text.split("\n")[line - 1])).toEqual([expect.stringContaining(`"${field}"`)]);
  });
});
