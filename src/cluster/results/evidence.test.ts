import { expect, test } from "vitest";
import { budget } from "../../analysis/fixture.ts";
import { check, simulate } from "../../api/index.ts";
import { ownedBy, pod, podSpec, scenario, textOf, workload } from "../objects.fixture.ts";

const STORED = { creationTimestamp: "2026-01-01T00:00:00Z" };

function node(name, spec = {}, metadata = STORED) {
  const status = { allocatable: { cpu: 4, memory: "8Gi", pods: 110 } };
  return { apiVersion: "v1", kind: "Node", metadata: { name, ...metadata }, spec, status };
}

function waiting(reason, cpu = "500m") {
  const message = `0/1 nodes are available: 1 ${reason}. preemption: 0/1 nodes are available: 1 No preemption victims found for incoming pod.`;
  const conditions = [{ type: "PodScheduled", status: "False", reason: "Unschedulable", message }];
  return pod("job", podSpec({}, cpu), STORED, { phase: "Pending", conditions });
}

function disagreements(...objects) {
  const { diagnostics } = simulate(textOf(...objects));
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return diagnostics.filter(({ code }) => code === "dump-disagrees").map(({ message }) => message);
}

test("a pod that the real scheduler refused does not land in silence, or pass", () => {
  const dump = [node("n1"), waiting("node(s) exceed max volume count")];
  expect(disagreements(...dump)).toEqual([
    "Of job, the cluster's scheduler says “0/1 nodes are available: 1 node(s) exceed max volume count.” Here it lands on n1, so the dump lacks something, or the cluster has changed.",
  ]);
  expect(check(textOf(...dump)).passed).toBe(false);
});

test("a pod that waits here too must wait for the cluster's reasons", () => {
  expect(disagreements(node("n1"), waiting("Insufficient cpu", "9"))).toEqual([]);
  expect(disagreements(node("n1"), waiting("Insufficient memory", "9"))).toEqual([
    expect.stringContaining("it is told"),
  ]);
});

test("a node that the text adds or changes is no disagreement", () => {
  const dump = [node("n1", { unschedulable: true }), waiting("node(s) were unschedulable")];
  expect(disagreements(...dump, node("n2", {}, {}))).toEqual([]);
  expect(disagreements(...dump, node("n1"))).toEqual([]);
});

test("a controller's failure is believed, unless the run has its cause", () => {
  const message = "pods is forbidden: exceeded quota: team";
  const conditions = [{ type: "ReplicaFailure", status: "True", reason: "FailedCreate", message }];
  const web = { ...workload("Deployment", "web", 2), status: { conditions } };
  const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "team" }, spec: { hard: { pods: 1 } } };
  expect(disagreements(node("n1"), web)).toEqual([expect.stringContaining(message)]);
  expect(disagreements(node("n1"), web, quota)).toEqual([]);
  expect(disagreements(node("n1"), web, { ...quota, spec: { hard: { pods: 9 } } })).toEqual([]);

  const stalled = [{ type: "Progressing", status: "False", reason: "ProgressDeadlineExceeded" }];
  expect(disagreements(node("n1"), { ...web, status: { conditions: stalled } })).toEqual([
    expect.stringContaining("has stalled"),
  ]);
});

test("a budget that the cluster cannot work out is not taken to work", () => {
  const conditions = [{ type: "DisruptionAllowed", status: "False", reason: "SyncFailed", message: "no controller" }];
  const broken = { ...budget("web", { maxUnavailable: 1 }), status: { disruptionsAllowed: 0, conditions } };
  const ownedAs = (kind) => pod("web-0", podSpec({ nodeName: "n1" }), ownedBy(kind, "web", { app: "web" }));
  expect(disagreements(node("n1"), broken, ownedAs("StatefulSet"))).toEqual([expect.stringContaining("no controller")]);
  expect(disagreements(node("n1"), broken, ownedAs("PodGroup"))).toEqual([]);
});

test("an image that the cluster cannot pull is not taken to start, until it is changed", () => {
  const containerStatuses = [{ name: "app", state: { waiting: { reason: "ImagePullBackOff" } } }];
  const owned = { ...STORED, ...ownedBy("ReplicaSet", "web-bcdfghjk", { app: "web" }) };
  const failing = pod("web-a", podSpec({ nodeName: "n1" }), owned, { phase: "Pending", containerStatuses });
  const dump = [node("n1"), failing];
  const restart = scenario({ steps: [{ restart: { workload: "web" } }] });
  expect(disagreements(...dump, restart)).toEqual([expect.stringContaining("web-a in ImagePullBackOff")]);
  expect(check(textOf(...dump, restart)).passed).toBe(false);
  expect(disagreements(...dump, workload("Deployment", "web", 1, podSpec({}, "500m", "app:2")))).toEqual([]);
});

const storedSet = (kind, replicas) => ({ ...workload(kind, "db", replicas), metadata: { name: "db", ...STORED } });
const firstOf = (kind, status) =>
  pod("db-0", podSpec({ nodeName: "n1" }), { ...STORED, ...ownedBy(kind, "db", { app: "db" }) }, status);

test("a StatefulSet that is short of pods is not filled in silently", () => {
  const dump = [node("n1"), storedSet("StatefulSet", 3), firstOf("StatefulSet")];
  expect(disagreements(...dump)).toEqual([expect.stringContaining("the StatefulSet db lacks db-1 and db-2.")]);
  expect(check(textOf(...dump))).toMatchObject({ passed: false, unchecked: [{ subject: "default/db" }] });

  const quota = { apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "team" }, spec: { hard: { pods: 1 } } };
  const unready = firstOf("StatefulSet", { phase: "Running", conditions: [{ type: "Ready", status: "False" }] });
  const steps = [{ restart: { workload: "db" } }, { scale: { workload: "db", replicas: 3 } }];
  expect(disagreements(...dump, quota)).toEqual([]);
  expect(disagreements(...dump.with(2, unready))).toEqual([]);
  expect(disagreements(...dump.slice(0, 2))).toEqual([]);
  expect(disagreements(...dump, workload("StatefulSet", "db", 4))).toEqual([]);
  expect(disagreements(...dump.with(1, storedSet("StatefulSet", 1)), scenario({ steps }))).toEqual([]);
});

test("nor is a DaemonSet, on a node that the cluster has and it would run on", () => {
  const dump = [node("n1"), storedSet("DaemonSet"), firstOf("DaemonSet")];
  expect(disagreements(...dump, node("n2"))).toEqual([expect.stringContaining("the DaemonSet db has no pod on n2.")]);
  expect(disagreements(...dump, node("n2", {}, {}))).toEqual([]);
  expect(disagreements(...dump, node("n2", { taints: [{ key: "gpu", effect: "NoSchedule" }] }))).toEqual([]);
  expect(disagreements(...dump, scenario({ steps: [{ restart: { workload: "db" } }] }))).toEqual([]);
});
