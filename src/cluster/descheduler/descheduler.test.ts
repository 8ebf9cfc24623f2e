// What a pass evicts is held against the real descheduler by the recordings. These are about everything around it.
import { expect, test } from "vitest";
import { simulate } from "../../api/index.ts";
import { PREFERRED, REQUIRED } from "../../model/well-known.ts";
import { configuration, podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

function policy(strategy: string, point: string, args: object = {}, evictor: object = {}, rest: object = {}) {
  const pluginConfig = [
    { name: "DefaultEvictor", args: evictor },
    { name: strategy, args },
  ];
  const profiles = [{ name: "main", pluginConfig, plugins: { [point]: { enabled: [strategy] } } }];
  return { apiVersion: "descheduler/v1alpha2", kind: "DeschedulerPolicy", profiles, ...rest };
}

const TAINTS = "RemovePodsViolatingNodeTaints";
const tainting = scenario({
  steps: [{ taint: { node: "n-1", key: "old", effect: "NoSchedule" } }, { deschedule: {} }],
});
const messages = (text: string, severity: string) =>
  simulate(text)
    .diagnostics.filter((one) => one.severity === severity)
    .map(({ message }) => message);

test("what is evicted is replaced elsewhere, and has its reason", () => {
  const run = simulate(textOf(pool(2), workload("Deployment", "web", 2), policy(TAINTS, "deschedule"), tainting));
  expect(run.descheduler).toMatchObject([
    {
      evicted: [{ node: "n-1", strategy: TAINTS, reason: "It does not tolerate its node's taint old:NoSchedule." }],
      spared: [],
    },
  ]);
  expect(run.pods.map(({ node }) => node)).toEqual(["n-2", "n-2"]);
});

const budget = (spec: object) => ({
  apiVersion: "policy/v1",
  kind: "PodDisruptionBudget",
  metadata: { name: "web" },
  spec: { selector: { matchLabels: { app: "web" } }, ...spec },
});

test.each([
  ["an emptyDir or hostPath", podSpec({ volumes: [{ name: "v", emptyDir: {} }] }), {}, {}, []],
  ["its owner has fewer than 5 pods", podSpec(), { minReplicas: 5 }, {}, []],
  ["younger than 1h", podSpec(), { minPodAge: "1h" }, {}, []],
  ["it fits no node", podSpec({}, "3"), { nodeFit: true }, {}, []],
  ["maxNoOfPodsToEvictTotal allows 0 evictions", podSpec(), {}, { maxNoOfPodsToEvictTotal: 0 }, []],
  ["the budget web allows no more", podSpec(), {}, {}, [budget({ maxUnavailable: 0 })]],
])("a spared pod says why: %s", (words, spec, evictor, limits, others) => {
  const objects = [pool(2), workload("Deployment", "web", 2, spec), ...others];
  const [pass] = simulate(textOf(...objects, policy(TAINTS, "deschedule", {}, evictor, limits), tainting)).descheduler;
  expect(pass).toMatchObject({ evicted: [], spared: [{ reason: expect.stringContaining(words) }] });
});

test("a preference for a node that is closed never settles, and the warning names both sides", () => {
  const prefers = {
    [PREFERRED]: [
      {
        weight: 50,
        preference: { matchExpressions: [{ key: "kubernetes.io/hostname", operator: "In", values: ["n-1"] }] },
      },
    ],
  };
  const text = textOf(
    pool(3, { overrides: { "n-1": { taints: [{ key: "gpu", effect: "NoSchedule" }] } } }),
    workload("Deployment", "web", 2, podSpec({ affinity: { nodeAffinity: prefers } })),
    policy("RemovePodsViolatingNodeAffinity", "deschedule", { nodeAffinityType: [PREFERRED] }),
    scenario({ steps: [{ deschedule: {} }] }),
  );
  expect(messages(text, "warning")).toEqual([
    expect.stringMatching(/never settle.*RemovePodsViolatingNodeAffinity fights the scheduler's TaintToleration.*n-1/),
  ]);
  // The further passes were only tried.
  expect(simulate(text).decisions).toHaveLength(4);
});

test("packing by the descheduler fights the scheduler's default spreading, and settles once that packs too", () => {
  const objects = [
    pool(2),
    workload("Deployment", "big", 1, podSpec({}, "2")),
    workload("Deployment", "small", 1),
    policy("HighNodeUtilization", "balance", { thresholds: { cpu: 20 } }),
    scenario({ steps: [{ deschedule: {} }] }),
  ];
  expect(messages(textOf(...objects), "warning")).toEqual([
    expect.stringMatching(/HighNodeUtilization fights the scheduler's NodeResourcesFit score/),
  ]);
  const packing = configuration({
    pluginConfig: [{ name: "NodeResourcesFit", args: { scoringStrategy: { type: "MostAllocated" } } }],
  });
  expect(messages(textOf(...objects, packing), "warning")).toEqual([]);
});

test("a limit that only slows the passes down is no fight", () => {
  const slow = policy(TAINTS, "deschedule", {}, {}, { maxNoOfPodsToEvictTotal: 1 });
  expect(
    messages(textOf(pool(2), workload("Deployment", "web", 30, podSpec({}, "10m")), slow, tainting), "warning"),
  ).toEqual([]);
});

test.each([
  [policy(TAINTS, "balance"), "runs at deschedule, not at balance"],
  [policy(TAINTS, "deschedule", { thresholds: { cpu: 1 } }), "has no argument thresholds"],
  [
    policy("LowNodeUtilization", "balance", { thresholds: { cpu: 50 }, targetThresholds: { cpu: 20 } }),
    "above its target",
  ],
  [policy("RemovePodsViolatingNodeAffinity", "deschedule"), "needs nodeAffinityType"],
  [
    policy(
      "RemovePodsViolatingNodeAffinity",
      "deschedule",
      { nodeAffinityType: [REQUIRED] },
      {},
      { nodeSelector: "a in b" },
    ),
    "a selector",
  ],
  [workload("Deployment", "web"), "no DeschedulerPolicy"],
])("a policy that the descheduler would refuse is an error (%#)", (object, words) => {
  expect(messages(textOf(object, scenario({ steps: [{ deschedule: {} }] })), "error")).toEqual([
    expect.stringContaining(words),
  ]);
});

test("a strategy that is not modelled is owned up to", () => {
  const text = textOf(
    policy("PodLifeTime", "deschedule", { maxPodLifeTimeSeconds: 60 }),
    scenario({ steps: [{ deschedule: {} }] }),
  );
  expect(simulate(text).diagnostics).toContainEqual(
    expect.objectContaining({ code: "not-modelled", severity: "warning" }),
  );
});
