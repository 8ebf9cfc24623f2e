import { expect, it } from "vitest";
import { realCluster } from "../../../e2e/real-cluster.ts";
import { applyEdits, patch } from "../../manifest/patch.ts";
import { ran } from "../fixture.ts";
import { changesFor, findKnob } from "./knob.ts";
import { type Chosen, knobsOf } from "./knobs.ts";

const dump = realCluster();
const imported = ran("", dump);

function turned(chosen: Chosen, id: string, value: number) {
  const patched = patch("", changesFor(findKnob(knobsOf(imported.manifest, chosen), id)!, value), { dump });
  if ("refusal" in patched) throw new Error(patched.refusal);
  return ran(applyEdits("", patched.edits), dump);
}

it("gives an imported workload knobs only once it is chosen, and a turn copies it into the text", () => {
  expect(findKnob(knobsOf(imported.manifest), "shop/cart.replicas")).toBeUndefined();
  const { manifest, simulation } = turned({ workload: "Deployment/shop/cart" }, "shop/cart.replicas", 6);
  expect(simulation.outcome.pods.filter(({ workload }) => workload === "cart")).toHaveLength(6);
  expect(findKnob(knobsOf(manifest), "shop/cart.replicas")?.value).toBe(6);
});

const node = imported.simulation.outcome.nodes[0]!.name;

it("adds nodes like a chosen node's, in its pool's zones", () => {
  const { manifest, simulation } = turned({ node }, "pool.general.count", 2);
  const { nodes } = simulation.timeline();
  expect(nodes.filter(({ pool }) => pool === "general")).toHaveLength(8);
  expect(nodes.find(({ name }) => name === "general-2")).toMatchObject({
    cpu: 3920,
    labels: { "node.kubernetes.io/instance-type": "m6i.xlarge", "topology.kubernetes.io/zone": "eu-west-1b" },
  });
  expect(
    knobsOf(manifest, { node })
      .filter(({ group }) => group === "Pool general")
      .map(({ value }) => value),
  ).toEqual([2, 8]);
});

it("hands a chosen pool to the autoscaler, which finds the Pending pod a node", () => {
  const { simulation } = turned({ node }, "pool.general.max", 8);
  expect(simulation.outcome.nodes).toHaveLength(13);
  expect(simulation.outcome.pods.filter((pod) => pod.node === null)).toEqual([]);
});

it("gives knobs to a workload that an operator runs", () => {
  const template = { metadata: { labels: { app: "web" } }, spec: { containers: [{ name: "app", image: "app" }] } };
  const spec = { replicas: 2, selector: { matchLabels: { app: "web" } }, template };
  const under = JSON.stringify({
    apiVersion: "argoproj.io/v1alpha1",
    kind: "Rollout",
    metadata: { name: "web" },
    spec,
  });
  const knob = findKnob(knobsOf(ran("", under).manifest, { workload: "Rollout/default/web" }), "web.replicas")!;
  const text = applyEdits("", patch("", changesFor(knob, 3), { dump: under }).edits);
  expect(text).toContain("kind: Rollout");
  expect(ran(text, under).simulation.outcome.pods).toHaveLength(3);
});
