import { describe, expect, it } from "vitest";
import { configuration, pod, podSpec, pool, scenario, textOf, workload } from "../cluster/objects.fixture.ts";
import { simulate } from "./index.ts";

const WEB = textOf(pool(3), workload("StatefulSet", "web", 3));
const nodesOf = (run) => run.pods.map(({ node }) => node);
const errorsOf = (plugin, text = WEB) =>
  simulate(text, { plugins: [plugin] })
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(({ message }) => message);

describe("a user's plugin", () => {
  it("rejects nodes in its own words, after the built-in filters", () => {
    const plugins = [{ name: "Licence", filter: () => "no licence" }];
    const run = simulate(textOf(pool(2, { overrides: { "n-1": { unschedulable: true } } }), pod("p")), { plugins });
    expect(run.decisions[0].message).toMatch(
      /^0\/2 nodes are available: 1 no licence, 1 node\(s\) were unschedulable\./,
    );
    expect(run.breakdown(0, "n-2").rejections).toMatchObject([{ plugin: "Licence", reason: "no licence" }]);
  });

  it("is weighed and explained like any other", () => {
    const score = (_, node) => (node.metadata.name === "n-2" ? 99.9 : 0);
    const run = simulate(WEB, { plugins: [{ name: "Cheap", weight: 10, score }] });
    expect(nodesOf(run)).toEqual(["n-2", "n-2", "n-2"]);
    const { nodes, plugins } = run.explain(2);
    expect(nodes[1].scores.Cheap).toEqual({ raw: 99, normalized: 99, weight: 10, weighted: 990 });
    expect(plugins.at(-1).name).toBe("Cheap");
  });

  it("tells replicas apart", () => {
    const filter = ({ metadata }, node) =>
      `n-${metadata.name.at(-1)}` === node.metadata.name ? undefined : "not mine";
    const parallel = workload("StatefulSet", "web", 3, podSpec(), { podManagementPolicy: "Parallel" });
    const run = simulate(textOf(pool(3), parallel), { plugins: [{ name: "Own", filter }] });
    expect(nodesOf(run)).toEqual([null, "n-1", "n-2"]);
  });

  it("gets whole Kubernetes objects, as they stand at the decision", () => {
    const seen = [];
    const node = {
      apiVersion: "v1",
      kind: "Node",
      metadata: { name: "a", annotations: { price: "3" } },
      spec: { providerID: "x://a" },
      status: { allocatable: { cpu: "1500m", memory: "16393220Ki", pods: 9 } },
    };
    const containers = [{ name: "c", image: "i", env: [{ name: "A", value: "b" }], resources: { limits: { cpu: 1 } } }];
    const text = textOf(
      node,
      pod("p", { containers, serviceAccountName: "s" }),
      scenario({ steps: [{ cordon: { node: "a" } }, { apply: workload("StatefulSet", "q", 1) }] }),
    );
    simulate(text, { plugins: [{ name: "Look", filter: (...objects) => void seen.push(objects) }] });
    expect(seen[0]).toMatchObject([
      {
        kind: "Pod",
        metadata: { name: "p", namespace: "default" },
        spec: { serviceAccountName: "s", containers: [{ ...containers[0], resources: { requests: { cpu: 1 } } }] },
      },
      { ...node, status: { allocatable: { cpu: "1500m", memory: "16786657280", pods: "9" } } },
    ]);
    expect(seen.at(-1)).toMatchObject([{ metadata: { name: "q-0" } }, { spec: { unschedulable: true } }]);
  });

  it("runs in every profile, and a configuration may name it", () => {
    const profile = configuration({
      schedulerName: "other",
      plugins: { score: { disabled: [{ name: "*" }], enabled: [{ name: "Last" }] } },
    });
    const text = textOf(pool(3), profile, pod("p", podSpec({ schedulerName: "other" })));
    const run = simulate(text, { plugins: [{ name: "Last", score: (_, node) => Number(node.metadata.name.at(-1)) }] });
    expect([nodesOf(run), run.diagnostics]).toEqual([["n-3"], []]);
  });

  it("leaves the next run alone", () => {
    const before = simulate(WEB).decisions;
    simulate(WEB, { plugins: [{ name: "No", filter: () => "no" }] });
    expect(simulate(WEB).decisions).toEqual(before);
  });

  it.each([
    [
      { filter: (pod) => pod.spec.missing.field },
      /filter of the plugin Mine failed for default\/web-0 on n-1: Cannot read/,
    ],
    [{ filter: (_, node) => void Object.assign(node.metadata.labels, { a: "b" }) }, /Mine failed .* not extensible/],
    [{ filter: () => true }, /Mine .* it gave true, not a reason or nothing/],
    [{ score: () => 101 }, /score of the plugin Mine .* it gave 101, not a number from 0 to 100/],
    [{ score: () => -1 }, /it gave -1/],
    [{ score: () => Number.NaN }, /it gave NaN/],
    [{ score: async () => 1 }, /it gave a promise/],
    [{ score: () => 1, weight: 0.5 }, /weight of the plugin Mine/],
    [{ score: () => 1, name: "NodeAffinity" }, /name NodeAffinity is taken/],
    [{}, /Mine needs a filter or a score/],
  ])("ends the run with an error that names it: %#", (parts, message) => {
    expect(errorsOf({ name: "Mine", ...parts })).toEqual([expect.stringMatching(message)]);
  });
});
