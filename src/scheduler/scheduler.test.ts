import { describe, expect, it } from "vitest";
import { load } from "../analysis/run/load.ts";
import { simulate } from "../api/index.ts";
import {
  apartFrom,
  configuration,
  pod,
  podSpec,
  pool,
  scenario,
  textOf,
  workload,
} from "../cluster/objects.fixture.ts";
import { finish } from "../model/task.ts";
import { HOSTNAME, PREFERRED } from "../model/well-known.ts";

const sampledIn = (run, decision) => run.explain(decision).nodes.map(({ name }) => name);

describe("sampling", () => {
  it("stops at 46% of 500 nodes, and goes on from there for the next pod", () => {
    const run = simulate(textOf(pool(500), workload("Deployment", "web", 2)));
    const [first, second] = [sampledIn(run, 0), sampledIn(run, 1)];
    expect([first.length, first[0], second.length, second[0]]).toEqual([230, "n-1", 230, "n-231"]);
    expect(run.explain(0).notSampled).toHaveLength(270);
  });

  it("takes one node from each zone in turn", () => {
    const zone = (name, count) => ({ ...pool(count, { zones: [name] }), metadata: { name } });
    const sampled = sampledIn(simulate(textOf(zone("a", 150), zone("b", 30), pod("p"))), 0);
    expect([sampled.length, sampled.filter((name) => name.startsWith("b")).length]).toEqual([100, 30]);
  });

  it("looks at every node when told to", () => {
    const run = simulate(textOf(configuration({}, { percentageOfNodesToScore: 100 }), pool(500), pod("p")));
    expect(sampledIn(run, 0)).toHaveLength(500);
  });
});

describe("ties", () => {
  const text = textOf(pool(4), pod("p"));

  it("fall evenly over the seeds", () => {
    const wins = new Map();
    for (let seed = 1; seed <= 400; seed++) {
      const { node } = simulate(text, { seed }).decisions[0];
      wins.set(node, (wins.get(node) ?? 0) + 1);
    }
    expect(wins.size).toBe(4);
    expect(Math.min(...wins.values())).toBeGreaterThan(75);
  });

  it("go to the named node only if it has the top score", () => {
    const twoPods = textOf(scenario({ ties: { "default/p": "n-3", "default/q": "n-3" } }), pool(4), pod("p"), pod("q"));
    const run = simulate(twoPods);
    expect(run.explain(0)).toMatchObject({ node: "n-3", tieBreak: "pinned", tiedWith: ["n-1", "n-2", "n-4"] });
    expect(run.decisions[1].node).not.toBe("n-3");
  });
});

describe("profiles", () => {
  it("leaves a gated pod, and one for an unknown scheduler, without an attempt", () => {
    const gated = pod("gated", podSpec({ schedulingGates: [{ name: "wait" }] }));
    const run = simulate(textOf(pool(1), gated, pod("lost", podSpec({ schedulerName: "other" }))));
    expect(run.decisions).toEqual([]);
    expect(run.pods.map(({ node }) => node)).toEqual([null, null]);
    expect(run.diagnostics.map(({ code }) => code)).toEqual(["gated", "unknown-scheduler"]);
  });

  it("warns of a plugin and an extender that are not modelled, and runs on", () => {
    const custom = configuration(
      { plugins: { multiPoint: { enabled: [{ name: "Coscheduling" }] } } },
      { extenders: [{ urlPrefix: "x" }] },
    );
    const run = simulate(textOf(custom, pool(1), pod("p")));
    expect(run.diagnostics.map(({ message }) => message)).toEqual([
      expect.stringMatching(/Extenders are not modelled/),
      expect.stringMatching(/Coscheduling is not modelled/),
    ]);
    expect(run.decisions[0].node).toBe("n-1");
  });
});

describe("a breakdown", () => {
  it("traces a score to both directions of a term, its pods and its line", () => {
    const term = { labelSelector: { matchLabels: { app: "a" } }, topologyKey: HOSTNAME };
    const packed = podSpec({ affinity: { podAffinity: { [PREFERRED]: [{ weight: 70, podAffinityTerm: term }] } } });
    const run = simulate(textOf(pool(2), workload("Deployment", "a", 3, packed)));
    const pods = ["default/a-0", "default/a-1"];
    expect(run.breakdown(2, run.decisions[0].node).terms.InterPodAffinity).toMatchObject([
      { amount: "2 pods × 70", text: "this pod prefers app=a", pods, line: 3 },
      { amount: "2 pods × 70", text: "those pods prefer this one", pods, line: 3 },
    ]);
  });

  it("gives every blocker, and leads to another pod's rule where that is one", () => {
    const loner = pod("loner", podSpec({ nodeName: "n-1", ...apartFrom("web") }, "3800m"));
    const run = simulate(textOf(pool(1), loner, workload("Deployment", "web", 1)));
    expect(run.decisions[0].message).toMatch(/^0\/1 nodes are available: 1 Insufficient cpu\. /);
    expect(run.breakdown(0, "n-1").rejections.flatMap(({ evidence }) => evidence)).toMatchObject([
      { text: "The pod needs 500m cpu, and the node has 200m free of 4.", line: 5 },
      {
        text: "loner on this node refuses to be near app=web, which this pod matches.",
        pods: ["default/loner"],
        line: 3,
      },
    ]);
  });

  it("is the same in whatever order the decisions are asked for", () => {
    const steps = [
      { drain: { node: "n-1" } },
      { fail: { node: "n-2" } },
      { delete: { node: "n-2" } },
      { restart: { workload: "web" } },
    ];
    const run = simulate(textOf(scenario({ steps }), pool(4), workload("Deployment", "web", 6)));
    const indices = [...run.decisions.keys()];
    const forwards = indices.map((i) => run.explain(i));
    expect(
      indices
        .toReversed()
        .map((i) => run.explain(i))
        .reverse(),
    ).toEqual(forwards);
    for (const { nodes, node } of forwards.filter(({ basis }) => basis === "scored"))
      expect(nodes.find(({ name }) => name === node).total).toBe(Math.max(...nodes.map(({ total }) => total ?? 0)));
  });
});

describe("preemption", () => {
  it("removes the victims, binds the preemptor at once, and has their controller replace them", () => {
    const run = simulate(
      textOf(pool(1), workload("Deployment", "low", 2, podSpec({}, "2")), pod("high", podSpec({ priority: 10 }, "2"))),
    );
    expect(run.decisions.slice(2)).toMatchObject([
      { pod: "default/high", node: null, preemption: { node: "n-1", victims: ["default/low-1"] } },
      { pod: "default/high", node: "n-1" },
      { pod: "default/low-2", node: null },
    ]);
    expect(run.explain(2).preemption).toMatchObject({
      spared: ["default/low-0"],
      reason: expect.stringContaining("only node"),
    });
    expect(run.explain(3).basis).toBe("nominated");
  });
});

describe("built-in spreading", () => {
  it("follows a Service that is added over an imported cluster that has been run without it", () => {
    const labels = { app: "web" };
    const dump = JSON.stringify({
      apiVersion: "v1",
      kind: "List",
      items: [pod("a", podSpec(), { labels }), pod("b", podSpec(), { labels })],
    });
    const service = { apiVersion: "v1", kind: "Service", metadata: { name: "web" }, spec: { selector: labels } };
    const spreadingIn = (...objects) => {
      const { simulation } = finish(load({ text: textOf(pool(2), ...objects), dump }));
      return simulation.explain(1).nodes.map(({ scores }) => scores.PodTopologySpread?.weighted ?? 0);
    };
    expect(spreadingIn()).toEqual([0, 0]);
    expect(spreadingIn(service).toSorted()).toEqual([132, 200]);
  });
});
