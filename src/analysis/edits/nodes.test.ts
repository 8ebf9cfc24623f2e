import { dump as toYaml } from "js-yaml";
import { describe, expect, it } from "vitest";
import type { Taint } from "../../model/pod.ts";
import { formatTaint } from "../../model/taint.ts";
import { HOSTNAME, ZONE } from "../../model/well-known.ts";
import { clusterText } from "./bare-cluster.ts";
import { Bench } from "./fixture.ts";
import { deploymentOf } from "./patterns.ts";

const WEB = deploymentOf("spread", "web");
const NODES = ["a", "b", "c", "a", "b", "c"].map((zone, index) => ({
  apiVersion: "v1",
  kind: "Node",
  metadata: { name: `node-${index + 1}`, labels: { [HOSTNAME]: `node-${index + 1}`, [ZONE]: zone } },
  status: { allocatable: { cpu: 4, memory: "16Gi", pods: 110 } },
}));
const POOL = {
  apiVersion: "affinity-playground/v1",
  kind: "NodePool",
  metadata: { name: "node" },
  spec: { count: 6, zones: ["a", "b", "c"] },
};
const GPU: Taint = { key: "gpu", value: "yes", effect: "NoSchedule" };

const yaml = (...objects: object[]): string => objects.map((object) => toYaml(object, { noRefs: true })).join("---\n");
const json = (...items: object[]): string => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 2);
const scenario = (spec: object): object => ({ apiVersion: "affinity-playground/v1", kind: "Scenario", spec });
const podOn = (name: string, nodeName: string, metadata = {}): object => ({
  apiVersion: "v1",
  kind: "Pod",
  metadata: { name, ...metadata },
  spec: { nodeName, containers: [{ name: "app", image: "app" }] },
});
const ownedBy = (kind: string, name: string): object => ({
  labels: { app: name },
  ownerReferences: [{ kind, name, controller: true }],
});

describe.each([
  ["listed Nodes", new Bench(`# Mine\n${yaml(WEB, ...NODES)}`)],
  ["a pool", new Bench(`# Mine\n${yaml(WEB, POOL)}`)],
  ["the assumed cluster", new Bench(`# Mine\n${yaml(WEB)}`)],
  ["an imported cluster", new Bench(`# Mine\n${yaml(WEB)}`, json(...NODES))],
  ["listed Nodes in JSON", new Bench(json(WEB, ...NODES))],
  ["a pool in JSON", new Bench(json(WEB, POOL))],
])("on %s", (_, start) => {
  const { labels } = start.node("node-2")!;
  const changed = (when: "start" | "step"): Bench => {
    const { [ZONE]: _, ...rest } = labels;
    return start.after({ kind: "change-node", node: "node-2", labels: { ...rest, disk: "ssd" }, taints: [GPU], when });
  };

  it("adds a node and keeps the others", () => {
    const grown = start.after({ kind: "add-node" });
    expect(grown.nodeNames()).toEqual([...start.nodeNames(), "node-7"]);
    expect(grown.node("node-7")).toMatchObject({ cpu: 4000, labels: { [HOSTNAME]: "node-7", [ZONE]: "a" } });
  });

  it("adds a node like another, with its zone, labels and taints", () => {
    expect(start.after({ kind: "add-node", like: "node-2" }).node("node-7")?.labels[ZONE]).toBe("b");
    const copy = changed("start").after({ kind: "add-node", like: "node-2" }).node("node-7");
    expect(copy?.labels).toEqual({ ...changed("start").node("node-2")?.labels, [HOSTNAME]: "node-7" });
    expect(copy?.taints).toEqual([GPU]);
  });

  it.each(["node-2", "node-6"])("removes %s, and the others keep their names and zones", (node) => {
    const shrunk = start.after({ kind: "remove-node", node });
    const zones = (bench: Bench): unknown[] => shrunk.nodeNames().map((name) => bench.node(name)?.labels[ZONE]);
    expect(shrunk.nodeNames()).toEqual(start.nodeNames().filter((name) => name !== node));
    expect(zones(shrunk)).toEqual(zones(start));
  });

  it("removes every node without falling back on assumed ones, and adds one again", () => {
    const bare = start.nodeNames().reduce((bench, node) => bench.after({ kind: "remove-node", node }), start);
    expect(bare.nodesHolding("web")).toEqual([null, null, null]);
    expect(bare.after({ kind: "add-node" }).nodeNames()).toHaveLength(1);
  });

  it.each(["start", "step"] as const)("changes labels and taints (%s), and back", (when) => {
    const bench = changed(when);
    expect(bench.node("node-2")).toMatchObject({ labels: { disk: "ssd" }, taints: [GPU] });
    expect(bench.node("node-2")?.labels).not.toHaveProperty([ZONE]);
    expect(bench.node("node-5")?.labels).toEqual(start.node("node-5")?.labels);
    expect(bench.steps()).toHaveLength(when === "start" ? 0 : 2);
    const back = bench.after({ kind: "change-node", node: "node-2", labels, taints: [], when }).node("node-2");
    expect([back?.labels, back?.taints]).toEqual([labels, []]);
  });

  it("adds a pod to a node", () => {
    const bench = start.after({ kind: "add-pod", name: "db", node: "node-3", labels: {}, requests: { cpu: 4 } });
    expect(bench.outcome.pods).toContainEqual({ pod: "default/db", workload: null, node: "node-3" });
    expect(bench.nodesHolding("web")).not.toContain("node-3");
  });

  it("drains a node, and leaves the rest of the text as it was", () => {
    const node = start.nodesHolding("web")[0]!;
    const drained = start.after({ kind: "add-step", step: { drain: { node } } });
    expect(drained.nodesHolding("web")).not.toContain(node);
    if (start.text.startsWith("{"))
      expect(JSON.parse(drained.text).items.at(-1).spec.steps).toEqual([{ drain: { node } }]);
    else expect(drained.text.startsWith(start.text)).toBe(true);
  });
});

describe("removing a node", () => {
  it("lowers a pool's count for its last node, and changes nothing else", () => {
    const text = yaml(POOL);
    expect(new Bench(text).after({ kind: "remove-node", node: "node-6" }).text).toBe(text.replace("6", "5"));
  });

  it("drops the steps that it leaves without a target, and says which", () => {
    const steps = [{ cordon: { node: "node-3" } }, { wait: "1m" }, { fail: { zone: "c" } }];
    const bench = new Bench(yaml({ ...POOL, spec: { ...POOL.spec, count: 3 } }, scenario({ steps })));
    const after = bench.after({ kind: "remove-node", node: "node-3" });
    expect(after.steps()).toEqual(["Wait 1m"]);
    expect(after.said).toContain('steps "Cordon node-3" and "Fail zone c"');
  });

  it("frees the pods that name it, takes its DaemonSet's pod along, and drops its ties", () => {
    const pods = [podOn("db", "node-2"), podOn("agent-x", "node-2", ownedBy("DaemonSet", "agent"))];
    const after = new Bench(yaml(POOL, ...pods, scenario({ ties: { "default/db": "node-2" } }))).after({
      kind: "remove-node",
      node: "node-2",
    });
    expect(after.outcome.pods).toEqual([{ pod: "default/db", workload: null, node: expect.stringMatching(/^node-/) }]);
    expect(after.said).toBe("Removed node-2. The scheduler now places db. agent-x went with it. Dropped 1 pinned tie.");
    expect(after.codes).not.toContain("unknown-node");
  });

  it("deletes it by a step when a pool would take its name", () => {
    const after = new Bench(yaml(POOL, NODES[0]!)).after({ kind: "remove-node", node: "node-1" });
    expect(after.nodeNames().join()).toBe("node-2,node-3,node-4,node-5,node-6,node-7");
  });

  it("deletes it by a step when it holds imported pods, which are replaced", () => {
    const dump = json(...NODES, podOn("api-x", "node-2", ownedBy("ReplicaSet", "api")));
    const after = new Bench("", dump).after({ kind: "remove-node", node: "node-2" });
    expect(after.steps()).toEqual(["Delete node-2"]);
    expect(after.nodesHolding("api")).toEqual([expect.stringMatching(/^node-[^2]$/)]);
  });
});

it("adds a node past a number that the overrides take out", () => {
  const bench = new Bench(yaml({ ...POOL, spec: { count: 1, overrides: { "node-2": { removed: true } } } }));
  expect(bench.after({ kind: "add-node" }).nodeNames()).toEqual(["node-1", "node-3"]);
});

it("keeps a key's other effect when a step takes one off", () => {
  const both: Taint[] = [GPU, { ...GPU, effect: "NoExecute" }];
  const bench = new Bench(yaml({ ...POOL, spec: { node: { taints: both } } }));
  const { labels } = bench.node("node-1")!;
  const after = bench.after({ kind: "change-node", node: "node-1", labels, taints: [GPU], when: "step" });
  expect(after.node("node-1")?.taints.map(formatTaint)).toEqual(["gpu=yes:NoSchedule"]);
});

it("takes a label named constructor like any other", () => {
  const bench = new Bench(yaml(POOL));
  const labels = { ...bench.node("node-1")?.labels, constructor: "x" };
  const after = bench.after({ kind: "change-node", node: "node-1", labels, taints: [], when: "start" });
  expect(after.node("node-1")?.labels).toEqual(labels);
});

it("refuses what would not be valid, with the reason", () => {
  const bench = new Bench(yaml(POOL, podOn("db", "node-1")));
  const shape = { count: 1, zones: [], cpu: 4, memory: "1Gi" };
  const refusal = (words: string): object => ({ refusal: expect.stringContaining(words) });
  expect(bench.plan({ kind: "add-pool", name: "node", ...shape })).toEqual(refusal("already"));
  expect(bench.plan({ kind: "add-pool", name: "Big Pool", ...shape })).toEqual(refusal("lower-case"));
  expect(bench.plan({ kind: "add-pod", name: "db", node: "node-2", labels: {}, requests: {} })).toEqual(
    refusal("already"),
  );
  expect(clusterText({ ...shape, memory: "lots" })).toEqual(refusal("must be a quantity"));
});
