import { expect, it } from "vitest";
import { check, simulate } from "../../api/index.ts";
import { ownedBy, pod, pool, scenario, textOf, workload } from "../objects.fixture.ts";
import { claim, mounting, storageClass } from "./storage.fixture.ts";

const disk = (provisioner = "ebs.csi.aws.com", mode = "ReadWriteOnce") => [
  storageClass(provisioner),
  claim("data", { storageClassName: "disk", accessModes: [mode] }),
];
const web = (rest = {}, spec = {}) => workload("Deployment", "web", 1, mounting("data", spec), rest);
const playing = (...steps) => scenario({ ties: { "default/web-0": "n-1" }, steps });
const restart = { restart: { workload: "web" } };
const stuckOf = (...objects) =>
  simulate(textOf(pool(2), ...objects))
    .steps.at(-1)
    .stuck.map(({ reason }) => reason);

it("sticks a rollout whose new pod lands away from its ReadWriteOnce volume", () => {
  const [reason] = stuckOf(...disk(), web(), playing(restart));
  expect(reason).toContain("web-1 cannot start (Multi-Attach error): web-0 keeps the ReadWriteOnce volume data on n-1");
  expect(check(textOf(pool(2), ...disk(), web())).passed).toBe(false);
});

const detached = { apiVersion: "storage.k8s.io/v1", kind: "CSIDriver", metadata: { name: "ebs.csi.aws.com" } };
it.each([
  ["the strategy is Recreate", [...disk(), web({ strategy: { type: "Recreate" } })]],
  ["both pods are on one node", [...disk(), web({}, { nodeSelector: { "kubernetes.io/hostname": "n-1" } })]],
  ["the claim is ReadWriteMany", [...disk(undefined, "ReadWriteMany"), web()]],
  ["the volume is a file system", [...disk("efs.csi.aws.com"), web()]],
  ["the driver attaches nothing", [...disk(), web(), { ...detached, spec: { attachRequired: false } }]],
])("finishes the rollout when %s", (_, objects) => {
  expect(stuckOf(...objects, playing(restart))).toEqual([]);
});

it.each([
  ["is out of service", { taint: { node: "n-1", key: "node.kubernetes.io/out-of-service", effect: "NoExecute" } }],
  ["recovers", { recover: { node: "n-1" } }],
  ["is deleted", { delete: { node: "n-1" } }],
])("keeps a volume on a dead node until that %s", (_, step) => {
  const run = (...steps) => simulate(textOf(pool(2), ...disk(), web(), playing({ fail: { node: "n-1" } }, ...steps)));
  expect(run({ wait: "1h" }).pods).toMatchObject([
    { node: "n-2", waitsForVolume: expect.stringContaining("which is down") },
  ]);
  expect(run({ wait: "1h" }, step).pods).toEqual([{ pod: "default/web-1", workload: "web", node: "n-2" }]);
});

it.each([
  ["a template", web({}, { nodeName: "n-1" })],
  ["a pod", pod("web", mounting("data", { nodeName: "n-1" }))],
])("never starts %s that has a nodeName and a claim that waits for the scheduler", (_, object) => {
  const text = textOf(pool(2), ...disk(), object);
  expect(simulate(text).diagnostics).toMatchObject([{ severity: "warning", code: "never-scheduled" }]);
  expect(check(text).passed).toBe(false);
});

const listed = (name, nodeName, phase) =>
  pod(name, mounting("data", { nodeName }), ownedBy("ReplicaSet", name, { app: name }), { phase });

it("starts a listed pod once the pod that has its volume is gone", () => {
  const pods = [listed("new", "n-2", "Pending"), listed("old", "n-1", "Running")];
  const waitsAfter = (...steps) =>
    simulate(textOf(pool(2), ...disk(), ...pods, scenario({ steps }))).pods[0].waitsForVolume;
  expect(waitsAfter()).toContain("old keeps");
  expect(waitsAfter({ scale: { workload: "old", replicas: 0 } })).toBeUndefined();
});

it("believes a dump in which one volume is in use on two nodes", () => {
  const pods = [listed("a", "n-1", "Running"), listed("b", "n-2", "Running")];
  const run = simulate(textOf(pool(3), ...disk(), ...pods, web()));
  expect(run.pods.at(-1)).toEqual({ pod: "default/web-0", workload: "web", node: "n-3" });
});

it("does not pass a rollout that finishes only because the old node scores best", () => {
  const preference = { matchExpressions: [{ key: "kubernetes.io/hostname", operator: "In", values: ["n-1"] }] };
  const affinity = { nodeAffinity: { preferredDuringSchedulingIgnoredDuringExecution: [{ weight: 1, preference }] } };
  const checked = (rest, spec) => check(textOf(pool(2), ...disk(), web(rest, spec)));
  expect(checked({}, { affinity })).toMatchObject({ passed: false, unchecked: [{ subject: "default/web" }] });
  expect(checked({ strategy: { type: "Recreate" } }, { affinity }).unchecked).toEqual([]);
  expect(checked({}, { nodeSelector: { "kubernetes.io/hostname": "n-1" } }).unchecked).toEqual([]);
});
