import { describe, expect, it } from "vitest";
import { listedNode, running, scaled } from "../../cluster/autoscaler/autoscaler.fixture.ts";
import { apartFrom, podSpec, scenario, textOf, workload } from "../../cluster/objects.fixture.ts";
import { applyEdits, patch } from "../../manifest/patch.ts";
import { finish } from "../../model/task.ts";
import { load } from "../run/load.ts";
import { ghostsOf, momentOf } from "./moment.ts";
import { overviewOf } from "./overview.ts";

const web = (replicas, spec = {}) => workload("Deployment", "web", replicas, podSpec(spec, "3"));
const loaded = (text) => finish(load({ text }));
const overview = (text) => {
  const { manifest, simulation } = loaded(text);
  return overviewOf(manifest.objects, simulation);
};
const accepted = (text) =>
  applyEdits(
    text,
    patch(
      text,
      overview(text).offers.map(({ change }) => change),
    ).edits,
  );

describe("offers", () => {
  it.each([
    ["eks.amazonaws.com/nodegroup", "EKS"],
    ["cloud.google.com/gke-nodepool", "GKE"],
    ["kubernetes.azure.com/agentpool", "AKS"],
    ["kops.k8s.io/instancegroup", "kOps"],
  ])("makes a pool for each value of %s", (key, provider) => {
    const nodes = [
      listedNode("a", { [key]: "Big_Ones" }),
      listedNode("b", { [key]: "big.ones" }),
      listedNode("c", { [key]: "masters", "node-role.kubernetes.io/control-plane": "" }),
      listedNode("d", { "karpenter.sh/nodepool": "spot" }),
    ];
    expect(overview(textOf(...nodes))).toMatchObject({ offers: [{ provider }, { provider }] });
    const pools = loaded(accepted(textOf(...nodes))).simulation.outcome.nodes.map(({ pool }) => pool);
    expect(pools).toEqual(["big-ones", "big-ones-2", null, "spot"]);
  });

  it.each([
    ["the assumed cluster", [web(7)], 7],
    ["nodes with no group label", [listedNode("a", {}), web(2)], 2],
  ])("lets %s grow", (_, objects, nodes) => {
    const text = accepted(textOf(...objects));
    expect([loaded(text).simulation.outcome.nodes.length, overview(text).offers]).toEqual([nodes, []]);
  });
});

it("counts node-hours, and tells what was done when", () => {
  const steps = [{ wait: "30m" }, { scale: { workload: "web", replicas: 2 } }, { wait: "30m" }];
  const { usage, actions } = overview(textOf(scenario({ steps }), scaled("n", 4, { min: 1 }), web(0))).scaling;
  expect(usage).toMatchObject({ nodeHours: 2, nodeHoursUnscaled: 4 });
  expect(actions).toMatchObject([
    { time: 600, text: "Removed n-1, n-2 and n-3." },
    { time: 1800, text: "Added n-5 for web-1." },
  ]);
});

it("offers a wait that outlasts a system pod's hour", () => {
  const dns = running("dns", "n-1", { metadata: { namespace: "kube-system" } });
  expect([[], [dns]].map((pods) => overview(textOf(scaled("n", 2), ...pods)).scaling.wait)).toEqual(["15m", "1h15m"]);
});

it("gives each group a ghost, and explains it on the cluster as that loop saw it", () => {
  const inZones = web(2, apartFrom("web", { topologyKey: "topology.kubernetes.io/zone" }));
  const { simulation } = loaded(textOf(scaled("n", 1, { zones: ["a", "b"] }), inZones));
  const before = simulation.explain(2);
  const [first] = simulation.autoscaler.reports;
  expect(ghostsOf(first, simulation.autoscaler.context.settings).nodes).toMatchObject([
    { zone: "a", helps: false, text: "Didn't match pod anti-affinity rules" },
    { zone: "b", helps: true, text: "One more node fixes it" },
  ]);
  const explain = (group) => simulation.autoscaler.explain(first, "default/web-1", group).rejections;
  expect([explain("n/a")[0].evidence[0].pods, explain("n/b")]).toEqual([["default/web-0"], []]);
  expect(simulation.explain(2)).toEqual(before);
});

it("names the pod that keeps a node, and what would free it", () => {
  const scratch = running("cache", "n-2", { spec: { volumes: [{ name: "tmp", emptyDir: {} }] } });
  const { reports, context } = loaded(textOf(scaled("n", 2), scratch)).simulation.autoscaler;
  expect(momentOf(reports[0], 0, context.settings).nodes).toMatchObject([
    {
      node: "n-2",
      badge: "cache needs safe-to-evict",
      remedy: expect.stringContaining("safe-to-evict-local-volumes: tmp"),
    },
    { node: "n-1", badge: "unneeded, goes at 10m", reason: "NotUnneededLongEnough" },
  ]);
});
