import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Bench } from "../edits/fixture.ts";
import { type Comparison, compare } from "./compare.ts";
import { movesBetween, type PlacedPod } from "./moves.ts";

const between = (before: Bench, after: Bench): Comparison => compare(before.timeline, after.timeline);
const WEB = new Bench("").after({ kind: "add-workload", pattern: "spread" });
const [HOME] = WEB.nodesHolding("web") as [string];

it("finds nothing between a run and itself", () => {
  const { moves, before, after } = between(WEB, WEB);
  expect(moves).toEqual([]);
  expect(after).toEqual(before);
  expect(after).toEqual({ pending: 0, nodes: 6, nodesUsed: 3, zones: ["a", "b", "c"], skew: 0, stuck: 0 });
});

it("sees a drained pod and its replacement as one move", () => {
  const comparison = between(WEB, WEB.after({ kind: "add-step", step: { drain: { node: HOME } } }));
  expect(comparison).toMatchObject({ moved: 1, added: 0, gone: 0 });
  expect(comparison.moves).toMatchObject([
    { before: { pod: "default/web-0", node: HOME }, after: { pod: "default/web-3" } },
  ]);
});

it("pairs each pod with its own replacement, whichever left first", () => {
  const [first, second] = WEB.nodesHolding("web") as [string, string];
  const drained = [second, first].reduce(
    (bench, node) => bench.after({ kind: "add-step", step: { drain: { node } } }),
    WEB,
  );
  const pairs = between(WEB, drained).moves.map(({ before, after }) => `${before?.pod} ${after?.pod}`);
  expect(pairs).toEqual(["default/web-1 default/web-3", "default/web-0 default/web-4"]);
});

it("counts new and lost replicas, and the skew that they make", () => {
  const scaled = new Bench(WEB.text.replace("replicas: 3", "replicas: 4"));
  expect(between(WEB, scaled)).toMatchObject({ moved: 0, added: 1, gone: 0, before: { skew: 0 }, after: { skew: 1 } });
  expect(between(scaled, WEB)).toMatchObject({ gone: 1, spreads: [{ workload: "default/web", differs: true }] });
});

it("counts a pod on a failed node as lost to it, and its replacement as Pending", () => {
  const failed = WEB.after({ kind: "add-step", step: { fail: { zone: "a" } } });
  const comparison = between(WEB, failed);
  expect(comparison).toMatchObject({ moved: 1, added: 0, after: { pending: 1, nodesUsed: 2, stuck: 1 } });
  expect(comparison.spreads[0]?.after).toEqual({ counts: [0, 1, 1], skew: 1 });
});

it("takes replicas that trade places as not moved, unless each is known by its name", () => {
  const placed = (nodes: string, family: (index: number) => string): PlacedPod[] =>
    [...nodes].map((node, index) => ({ pod: `p${index}`, node, family: family(index) }));
  const alike = (): string => "web";
  expect(movesBetween(placed("ab", alike), placed("ba", alike))).toEqual([]);
  expect(movesBetween(placed("ab", String), placed("ba", String))).toHaveLength(2);
});

describe("an edit does not reshuffle unrelated ties", () => {
  const pool = (name: string, count: number): string => `
apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: ${name} }
spec: { count: ${count}, node: { labels: { side: ${name} } } }`;
  const deployment = (side: string, replicas: number): string => `
apiVersion: apps/v1
kind: Deployment
metadata: { name: ${side} }
spec:
  replicas: ${replicas}
  selector: { matchLabels: { app: ${side} } }
  template:
    metadata: { labels: { app: ${side} } }
    spec: { nodeSelector: { side: ${side} }, containers: [{ name: app, image: app }] }`;
  const bench = (seed: number, nodes: number, replicas: number, own = 4): Bench =>
    new Bench(
      [
        pool("left", nodes),
        pool("right", 8),
        deployment("left", replicas),
        deployment("right", own),
        `\napiVersion: affinity-playground/v1\nkind: Scenario\nspec: { seed: ${seed} }`,
      ].join("\n---"),
    );
  const seeds = fc.integer({ min: 0, max: 1000 });
  const RUNS = { seed: 1, numRuns: 6 };

  it("when another workload or its nodes change", () => {
    fc.assert(
      fc.property(seeds, fc.nat(6), fc.nat(6), (seed, nodes, replicas) => {
        expect(bench(seed, nodes, replicas).nodesHolding("right")).toEqual(bench(seed, 3, 3).nodesHolding("right"));
      }),
      RUNS,
    );
  });

  it("when a workload grows, or a node that won nothing goes", () => {
    fc.assert(
      fc.property(seeds, (seed) => {
        const start = bench(seed, 3, 3);
        const idle = start
          .nodeNames()
          .find((name) => /^right/.test(name) && !start.nodesHolding("right").includes(name));
        expect(between(start, bench(seed, 3, 3, 6))).toMatchObject({ moved: 0, added: 2 });
        expect(between(start, start.after({ kind: "remove-node", node: idle! })).moves).toEqual([]);
      }),
      RUNS,
    );
  });

  it("although the seed does", () => {
    expect(between(bench(1, 3, 3), bench(2, 3, 3)).moved).toBeGreaterThan(0);
  });
});
