import { expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { ownedBy, pod, podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

const on = (node, status, kind = "ReplicaSet", name = `on-${node}`) =>
  pod(name, podSpec({ nodeName: node }), ownedBy(kind, "web", { app: "web" }), status);
const names = (count) => Array.from({ length: count }, (_, index) => `n-${index + 1}`);
const failing = (count) => names(count).flatMap((node) => [{ fail: { node } }, { wait: "0s" }]);

function evicted(nodes, ...steps) {
  const { pods } = simulate(textOf(pool(nodes), ...names(nodes).map((node) => on(node)), scenario({ steps })));
  return nodes - pods.filter(({ pod }) => pod.startsWith("default/on-")).length;
}

it("evicts from a zone's failed nodes ten seconds apart", () => {
  expect(["349s", "350s", "360s", "370s"].map((wait) => evicted(10, ...failing(3), { wait }))).toEqual([0, 1, 2, 3]);
});

it("stops evicting when most of a small zone is down, until enough of it is back", () => {
  expect(evicted(5, ...failing(3), { wait: "1h" })).toBe(0);
  expect(evicted(5, ...failing(3), { wait: "1h" }, { recover: { node: "n-3" } }, { wait: "6m" })).toBe(2);
});

it("slows to a node every 100 seconds when most of a large zone is down", () => {
  expect(evicted(51, ...failing(30), { wait: "560s" })).toBe(3);
});

it.each([
  ["that was only marked not Ready", true, 2],
  ["whose container was failing anyway", false, 1],
])("after recover, judges a listed pod %s by its containers", (_, ready, replicas) => {
  const node = {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: "lost" },
    status: { allocatable: { cpu: 4, memory: "16Gi", pods: 110 }, conditions: [{ type: "Ready", status: "Unknown" }] },
  };
  const status = { phase: "Running", conditions: [{ type: "Ready", status: "False" }], containerStatuses: [{ ready }] };
  const ordered = [workload("StatefulSet", "web", 2), on("lost", status, "StatefulSet", "web-0")];
  const run = simulate(textOf(node, ...ordered, scenario({ steps: [{ recover: { node: "lost" } }] })));
  expect(run.pods).toHaveLength(replicas);
});
