import { expect, it } from "vitest";
import { realCluster } from "../../../e2e/real-cluster.ts";
import { Bench } from "./fixture.ts";
import { GPU } from "./patterns.ts";
import { poolShapeAround } from "./pools.ts";

const TEXT = `apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: node }
spec:
  count: 2 # for now
  node:
    allocatable: { cpu: "2" }
`;
const taints = [{ key: GPU, effect: "NoSchedule" as const }];

function changed(bench: Bench, node: string, change: object): Bench {
  const { shape } = poolShapeAround(bench.manifest.objects, node)!;
  return bench.after({ kind: "change-pool", node, shape: { ...shape, ...change } });
}

it("adds a tainted GPU pool, which only the GPU workload uses", () => {
  const bench = new Bench(TEXT)
    .after({ kind: "add-pool", name: "gpu", count: 3, zones: [], cpu: 8, memory: "32Gi", gpus: 1, taints })
    .after({ kind: "add-workload", pattern: "gpu" })
    .after({ kind: "add-workload", pattern: "plain" });
  expect(bench.nodesHolding("web").toSorted()).toEqual(["gpu-1", "gpu-2", "gpu-3"]);
  expect(bench.nodesHolding("api").filter((node) => !node?.startsWith("node-"))).toEqual([]);
});

it("writes only what differs, and takes it out again", () => {
  const bench = changed(new Bench(TEXT), "node-1", { cpu: 2, labels: { disk: "ssd" }, taints, min: 1, max: 5 });
  expect(bench.text).toContain("count: 2 # for now");
  expect(bench.text).toContain('{ cpu: "2" }');
  expect(bench.node("node-2")).toMatchObject({ labels: { disk: "ssd" }, taints });
  const back = changed(bench, "node-1", { labels: {}, taints: [], min: undefined, max: undefined });
  expect(back.text).not.toMatch(/disk|nvidia|min|max/);
});

it("refuses a minimum that nothing would keep", () => {
  expect(() => changed(new Bench(TEXT), "node-1", { min: 1 })).toThrow("only beside a maximum");
});

it("writes out an imported pool when it is first changed", () => {
  const imported = new Bench("", realCluster(12, "gke"));
  const bench = changed(imported, imported.nodeNames()[0]!, { count: 1 });
  expect(bench.node("general-1")?.labels["cloud.google.com/gke-nodepool"]).toBe("general");
  expect(bench.nodesHolding("report-builder")).toEqual(["general-1"]);
});
