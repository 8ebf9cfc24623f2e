import { expect, it } from "vitest";
import { check, simulate } from "../../api/index.ts";
import { ZONE } from "../../model/well-known.ts";
import { apartFrom, configuration, podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

const web = (spec = {}, replicas = 1) => workload("Deployment", "web", replicas, podSpec(spec));
const tainted = (key, effect) => pool(1, { node: { taints: [{ key, effect }] } });
const on = (scheduler) => scenario({ scheduler });
const asking = (requests) => ({ containers: [{ name: "app", image: "app:1", resources: { requests } }] });
const warningsOf = (...objects) =>
  simulate(textOf(...objects))
    .diagnostics.filter(({ severity }) => severity === "warning")
    .map(({ message }) => message);

const ported = { containers: [{ name: "app", image: "app:1", ports: [{ containerPort: 80, hostPort: 80 }] }] };
const unspread = configuration({ pluginConfig: [{ name: "PodTopologySpread", args: { defaultingType: "List" } }] });
const rules = [{ apiGroups: [""], operations: ["CREATE"], resources: ["pods"] }];
const policy = { spec: { matchConstraints: { resourceRules: rules } } };
const admitting = (kind, rest = {}) => ({
  apiVersion: "admissionregistration.k8s.io/v1",
  kind,
  metadata: { name: "x" },
  ...rest,
});
const listed = (annotations, spec = {}) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name: "n1", annotations },
  spec,
  status: { allocatable: { cpu: 4, memory: "8Gi", pods: 110 } },
});

it.each([
  ["node affinity or selector", [pool(1), web({ nodeName: "n-1", nodeSelector: { "kubernetes.io/arch": "arm64" } })]],
  ["host port 80 taken", [pool(1), web({ nodeName: "n-1", ...ported }, 2)]],
  ["has the taint repair", [tainted("repair", "NoExecute"), web({ nodeName: "n-1" })]],
  ["runs linux", [pool(1), web({ nodeName: "n-1", os: { name: "windows" } })]],
  ["evicts pods, as on n-1", [tainted("node.kubernetes.io/disk-pressure", "NoSchedule"), web()]],
  ["any taint", [on("1.5"), tainted("spot", "PreferNoSchedule"), web()]],
  ["ephemeral storage", [on("1.5"), pool(1), web(asking({ "ephemeral-storage": "1Gi" }))]],
  ["reuse one pod's ranking", [on("1.35"), unspread, pool(1), web()]],
  ["Extenders", [configuration({}, { extenders: [{ urlPrefix: "x" }] }), pool(1), web()]],
  ["plugin Coscheduling", [configuration({ plugins: { filter: { enabled: [{ name: "Coscheduling" }] } } }), web()]],
  ["without its PreFilter", [configuration({ plugins: { preFilter: { disabled: [{ name: "NodePorts" }] } } }), web()]],
  ["Resource claims", [pool(1), web({ resourceClaims: [{ name: "gpu" }] })]],
  ["MutatingWebhookConfiguration", [web(), admitting("MutatingWebhookConfiguration", { webhooks: [{ rules }] })]],
  ["ValidatingWebhookConfiguration", [web(), admitting("ValidatingWebhookConfiguration", { webhooks: [{ rules }] })]],
  ["ValidatingAdmissionPolicy", [web(), admitting("ValidatingAdmissionPolicy", policy)]],
  ["MutatingAdmissionPolicy", [web(), admitting("MutatingAdmissionPolicy", policy)]],
  ["VerticalPodAutoscaler", [web(), { ...admitting("VerticalPodAutoscaler"), apiVersion: "autoscaling.k8s.io/v1" }]],
  ["feature gate", [on("1.35"), pool(1), web({ workloadRef: { name: "gang", podGroup: "all" } })]],
  [
    "label as it is bound",
    [on("1.35"), pool(1), web(apartFrom("", { labelSelector: { matchLabels: { [ZONE]: "a" } } }))],
  ],
  [
    "whatever a pod tolerated",
    [on("1.5"), listed({}, { unschedulable: true }), web({ tolerations: [{ operator: "Exists" }] })],
  ],
  ["preferAvoidPods", [on("1.5"), listed({ "scheduler.alpha.kubernetes.io/preferAvoidPods": "{}" }), web()]],
])("owns up to what it leaves out: %s", (words, objects) => {
  expect(warningsOf(...objects)).toContainEqual(expect.stringContaining(words));
});

const windows = (node = {}) => ({
  ...pool(1, { node: { labels: { "kubernetes.io/os": "windows" }, ...node } }),
  metadata: { name: "win" },
});

it("does not pass a Linux image that may land on Windows", () => {
  expect(warningsOf(pool(1), windows(), web())).toEqual([expect.stringContaining("off Windows (win-1)")]);
  expect(check(textOf(pool(1), windows(), web())).passed).toBe(false);
});

it.each([
  ["selects Linux", windows(), { nodeSelector: { "kubernetes.io/os": "linux" } }],
  ["selects Windows", windows(), { nodeSelector: { "kubernetes.io/os": "windows" } }],
  ["does not tolerate the node", windows({ taints: [{ key: "os", value: "windows", effect: "NoSchedule" }] }), {}],
])("says nothing of Windows to a pod that %s", (_, nodes, spec) => {
  expect(warningsOf(pool(1), nodes, web(spec))).toEqual([]);
});

it("packs with GKE's optimize-utilization scheduler, and says what it assumes", () => {
  const run = simulate(textOf(pool(2), web({ schedulerName: "gke.io/optimize-utilization-scheduler" }, 2)), {
    ties: ["n-1"],
  });
  const scoreOn = (node) => run.explain(1).nodes.find(({ name }) => name === node).scores.NodeResourcesFit.weighted;
  expect(scoreOn("n-1")).toBeGreaterThan(scoreOn("n-2"));
  expect(run.diagnostics).toMatchObject([{ severity: "info", code: "assumed-profile" }]);
});

it("gives a pool's node 100Gi of ephemeral storage", () => {
  const { pods } = simulate(textOf(pool(1), web(asking({ "ephemeral-storage": "50Gi" }), 3)));
  expect(pods.map(({ node }) => node)).toEqual(["n-1", "n-1", null]);
});
