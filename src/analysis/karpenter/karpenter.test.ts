import { describe, expect, it } from "vitest";
import { running } from "../../cluster/autoscaler/autoscaler.fixture.ts";
import { managedNode, nodePool, ratherApartFrom, TYPES } from "../../cluster/karpenter/karpenter.fixture.ts";
import { DO_NOT_DISRUPT } from "../../model/karpenter.ts";
import { INSTANCE_TYPE } from "../../model/machine.ts";
import { finish } from "../../model/task.ts";
import { fixesOf } from "../fixes/fixes.ts";
import { deployment, ran, scenario, subjectOf, textOf } from "../fixture.ts";
import { karpenterKnobs } from "../knobs/karpenter.ts";
import { changesFor } from "../knobs/knob.ts";
import { reread } from "../run/rerun.ts";
import { anonymize } from "../share/anonymize.ts";
import { funnelOf } from "./funnel.ts";
import { preferenceCostOf, verdictsOf } from "./verdicts.ts";

const APART = [TYPES, nodePool(), deployment("web", 3, ratherApartFrom("web"))];
const HELD = [
  ...[TYPES, nodePool(), managedNode("n", "large"), managedNode("idle")],
  running("job", "n", { metadata: { annotations: { [DO_NOT_DISRUPT]: "true" } } }),
];
const WAIT = scenario({ steps: [{ wait: "15m" }] });

it("narrows a claim's types rule by rule, each at its line", () => {
  const pool = nodePool({}, { requirements: [{ key: INSTANCE_TYPE, operator: "NotIn", values: ["medium"] }] });
  const { simulation, manifest } = ran(textOf(TYPES, pool, deployment("web", 1, {}, "3")));
  const steps = funnelOf(simulation.karpenter.reports[0].launches[0]);
  expect(steps.map(({ left, dropped }) => `${left} ${dropped}`)).toEqual(["3 ", "2 medium", "1 small", "1 "]);
  expect(steps.slice(1).map(({ field }) => manifest.isWritten(field))).toEqual([true, true, true]);
  expect(steps.at(-1).text).toMatch(/large, spot, zone ., \$0.16\/h/);
});

describe("before any time has passed", () => {
  const verdicts = (objects) => finish(verdictsOf(ran(textOf(...objects)).simulation.karpenter));

  it("says what holds a node, and which would go", () => {
    expect(verdicts(HELD).map(({ node, badge }) => `${node}: ${badge}`)).toEqual([
      "n: job: do-not-disrupt",
      "idle: empty",
    ]);
  });

  it("blames a preference only if the node would go without it", () => {
    expect(verdicts(APART)[0]).toMatchObject({
      reason: "Can't replace with a cheaper node",
      badge: expect.stringContaining("preference"),
    });
    const full = [TYPES, nodePool(), deployment("web", 3, ratherApartFrom("web"), "2")];
    expect(verdicts(full)[0].badge).toBe("nothing cheaper");
  });

  it("prices the preferences", () => {
    const { manifest, simulation } = ran(textOf(...APART));
    expect(finish(preferenceCostOf(manifest.objects, simulation)).text).toMatch(
      /^Preferences cost \$0.20\/h.* 1 node at \$0.10\/h/,
    );
  });
});

it("keeps its run, and no zone's name, in a link with names replaced", () => {
  const types = structuredClone(TYPES);
  types.spec.types[0].prices.spot = { secretzone: 0.01 };
  const budgets = [{ nodes: "0", schedule: "0 9 * * mon-fri", duration: "8h" }];
  const text = textOf(
    types,
    nodePool({ disruption: { consolidateAfter: "1m", budgets } }, { requirements: [] }),
    deployment("web", 1),
  );
  const renamed = finish(anonymize(ran(text), { text }));
  const { simulation, diagnostics } = ran(renamed.text);
  expect(renamed.text).not.toContain("secretzone");
  expect([simulation.outcome.cost.total, diagnostics]).toEqual([0.01, []]);
});

describe("fixes", () => {
  const titles = (...objects) => finish(fixesOf(subjectOf(textOf(...objects)))).fixes.map(({ title }) => title);

  it.each([
    ["Raise the limits of p", [TYPES, nodePool({ limits: { cpu: 2 } }), deployment("web", 2, {}, "1500m")]],
    ["Let p launch nodes with team=red", [TYPES, nodePool(), deployment("web", 1, { nodeSelector: { team: "red" } })]],
    [
      "Let web tolerate gpu",
      [TYPES, nodePool({}, { taints: [{ key: "gpu", effect: "NoSchedule" }] }), deployment("web", 1)],
    ],
    ["Run Karpenter with --preference-policy=Ignore", [...APART, WAIT]],
    ["Drop the preferences of web", [...APART, WAIT]],
    ["Take do-not-disrupt off job", [...HELD, WAIT]],
  ])("include “%s”, and never a node added by hand", (title, objects) => {
    const offered = titles(...objects);
    expect(offered).toContainEqual(expect.stringContaining(title));
    expect(offered.filter((each) => each.startsWith("Add "))).toEqual([]);
  });
});

it.each([
  ["bare", nodePool({}, { requirements: [] })],
  [
    "full",
    nodePool({ weight: 5, limits: { cpu: 7 }, disruption: { consolidateAfter: "2m", budgets: [{ nodes: "3" }] } }),
  ],
])("every knob of a %s pool turns to both its ends", (_, pool) => {
  const text = textOf(TYPES, pool);
  for (const knob of karpenterKnobs(ran(text).manifest.objects))
    for (const value of [knob.values[0], knob.values.at(-1)]) {
      const turned = reread({ text }, changesFor(knob, value));
      expect(karpenterKnobs(turned.objects).find(({ id }) => id === knob.id).value, knob.id).toBe(value);
    }
});
