import { describe, expect, it } from "vitest";
import type { Step } from "../../model/scenario.ts";
import { ZONE } from "../../model/well-known.ts";
import { nextImage } from "./apply.ts";
import { clusterText } from "./bare-cluster.ts";
import { Bench } from "./fixture.ts";
import type { Pattern } from "./patterns.ts";

const made = clusterText({ count: 5, zones: ["a", "b", "c"], cpu: 4, memory: "16Gi" });
const BARE = new Bench("text" in made ? made.text : made.refusal);

const adding = (bench: Bench, pattern: Pattern): Bench => bench.after({ kind: "add-workload", pattern });
const stepping = (bench: Bench, ...steps: Step[]): Bench =>
  steps.reduce((last, step) => last.after({ kind: "add-step", step }), bench);
const WEB = adding(BARE, "plain");

describe("patterns", () => {
  it("spread puts a replica in each zone", () => {
    const bench = adding(BARE, "spread");
    const zones = bench.nodesHolding("web").map((node) => bench.node(node!)?.labels[ZONE]);
    expect(zones.sort()).toEqual(["a", "b", "c"]);
  });

  it("one a node leaves a replica Pending rather than share", () => {
    const bench = stepping(adding(BARE, "one-a-node"), { scale: { workload: "web", replicas: 6 } });
    expect(new Set(bench.nodesHolding("web"))).toEqual(new Set([...BARE.nodeNames(), null]));
  });

  it("next to its cache lands only where the cache is", () => {
    const bench = adding(BARE, "near-cache");
    expect(bench.nodesHolding("web-cache")).toEqual(expect.arrayContaining(bench.nodesHolding("web")));
  });

  it("packed shares one node", () => {
    expect(new Set(adding(BARE, "packed").nodesHolding("web")).size).toBe(1);
  });

  it("take names of their own, and give no warning", () => {
    const bench = (["spread", "one-a-node", "near-cache", "packed"] as const).reduce(adding, WEB);
    expect(bench.timeline.workloads.map(({ name }) => name).join()).toBe("web,api,worker,search-cache,search,mail");
    expect(bench.codes).toEqual([]);
  });

  it("go beside a fragment", () => {
    const bench = adding(new Bench("nodeSelector: { kubernetes.io/os: linux }\n"), "plain");
    expect(bench.outcome.pods).toHaveLength(6);
  });
});

describe("steps", () => {
  const three = stepping(WEB, { cordon: { node: "node-1" } }, { wait: "1m" }, { restart: { workload: "web" } });

  it("move either way, with their comments", () => {
    const commented = new Bench(three.text.replace("wait: 1m", "wait: 1m # a pause"));
    const later = commented.after({ kind: "move-step", index: 1, to: 2 });
    expect(later.steps()).toEqual(["Cordon node-1", "Restart web", "Wait 1m"]);
    expect(later.after({ kind: "move-step", index: 2, to: 1 }).text).toBe(commented.text);
  });

  it("are removed down to the last", () => {
    const two = three.after({ kind: "remove-step", index: 1 });
    expect(two.steps()).toEqual(["Cordon node-1", "Restart web"]);
    const none = two.after({ kind: "remove-step", index: 0 }).after({ kind: "remove-step", index: 0 });
    expect(none.text).not.toContain("steps");
  });

  const dependent = stepping(WEB, { scale: { workload: "web", replicas: 4 } }, { delete: { pod: "web-3" } });

  it("may not move before what they act on is there", () => {
    expect(dependent.plan({ kind: "move-step", index: 1, to: 0 })).toEqual({
      refusal: expect.stringContaining("No pod is named web-3"),
    });
  });

  it("take along the steps that depend on them, and say so", () => {
    const after = dependent.after({ kind: "remove-step", index: 0 });
    expect(after.steps()).toEqual([]);
    expect(after.said).toContain('Dropped the step "Delete web-3"');
  });

  it("go with the workload that they name", () => {
    const after = three.after({ kind: "remove-workload", workload: 0 });
    expect([after.outcome.pods, after.steps()]).toEqual([[], ["Cordon node-1", "Wait 1m"]]);
  });
});

describe("a changed copy", () => {
  const revisions = ({ timeline }: Bench): number[] => [...new Set(timeline.pods.revision)];

  it("rolls each time, and keeps the replicas that a step set", () => {
    const scaled = stepping(WEB, { scale: { workload: "web", replicas: 5 } });
    const twice = scaled.after({ kind: "apply-copy", workload: 0 }).after({ kind: "apply-copy", workload: 0 });
    expect(revisions(twice)).toEqual([1, 2, 3]);
    expect(twice.nodesHolding("web")).toHaveLength(5);
    expect(twice.text).toContain("example.com/app:3");
  });

  it.each([
    ["ReplicaSet", "api-5d8f7c9b4d", "api-5d8f7c9b4d-x", { "pod-template-hash": "5d8f7c9b4d" }],
    ["StatefulSet", "api", "api-0", { "controller-revision-hash": "api-1" }],
    ["DaemonSet", "api", "api-x", { "controller-revision-hash": "1" }],
  ])("is made from imported pods whose %s is not listed", (kind, owner, name, labels) => {
    const metadata = {
      name,
      namespace: "shop",
      creationTimestamp: "2025-01-01T00:00:00Z",
      labels: { app: "api", ...labels },
      ownerReferences: [{ kind, name: owner, controller: true }],
    };
    const spec = { nodeName: "node-1", priority: 0, containers: [{ name: "app", image: "api:v1.9" }] };
    const dump = JSON.stringify({ kind: "List", items: [{ apiVersion: "v1", kind: "Pod", metadata, spec }] });
    const after = new Bench(BARE.text, dump).after({ kind: "apply-copy", workload: 0 });
    expect(after.timeline.workloads).toHaveLength(1);
    expect(revisions(after)).toEqual([1, 2]);
    expect(after.text).toContain("api:v1.10");
    expect(after.text).not.toContain("-hash");
  });

  it.each([
    ["nginx", "nginx:2"],
    ["nginx:latest", "nginx:2"],
    ["host:5000/app", "host:5000/app:2"],
    ["app:1.27@sha256:ab12", "app:1.28"],
  ])("follows %s with %s", (image, next) => {
    expect(nextImage(image)).toBe(next);
  });
});

it("takes a lone pod out again, leaving the text as it was", () => {
  const added = BARE.after({ kind: "add-pod", name: "db", node: "node-1", labels: {}, requests: { cpu: 1 } });
  expect(added.after({ kind: "remove-workload", workload: 0 }).text).toBe(BARE.text);
});
