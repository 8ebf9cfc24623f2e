import { describe, expect, it } from "vitest";
import { eventCount } from "../../model/events.ts";
import type { Explanation } from "../../model/explanation.ts";
import type { Step } from "../../model/scenario.ts";
import type { Timeline } from "../../model/timeline.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { apartFrom, deployment, pool, ran, scenario, textOf } from "../fixture.ts";
import { captionOf } from "./caption.ts";
import { headlineOf } from "./headline.ts";
import { groupRejections } from "./ranking.ts";
import { asideOf, rankOf, verdictOf, whyNot, whyTheseVictims, whyThisNode } from "./verdict.ts";

function explain(decision: number, ...objects: object[]): Explanation {
  return ran(textOf(...objects)).simulation.explain(decision);
}

function timelineOf(...objects: object[]): Timeline {
  return ran(textOf(...objects)).simulation.timeline();
}

function about(explanation: Explanation, name: string): [standing: string, whyNot: string] {
  const node = explanation.nodes.find((candidate) => candidate.name === name)!;
  return [rankOf(explanation, node), whyNot(explanation, node)];
}

const ON_FIRST = { nodeSelector: { [HOSTNAME]: "node-1" } };
const PINNED = scenario({ ties: { "default/web-0": "node-1", "default/web-1": "node-3" } });

describe("the verdict", () => {
  it("calls a tie a tie", () => {
    const explanation = explain(0, pool({ count: 3 }), deployment("web", 1), PINNED);
    expect(verdictOf(explanation)).toMatch(
      /^All 3 nodes that fit tie at \d+ points, and node-1 is pinned as the winner\.$/,
    );
    expect(about(explanation, "node-2")[0]).toBe("tied with node-1");
    expect(asideOf(explanation)).toBeUndefined();
  });

  it("names the tie, then compares with the best node that scored lower", () => {
    const explanation = explain(1, pool({ count: 3 }), deployment("web", 2), PINNED);
    expect(verdictOf(explanation)).toMatch(
      /^node-3 \(tied with node-2\) beats node-1 by \d+: spreading \(built in\) \+100\b/,
    );
    expect(about(explanation, "node-1")[1]).toMatch(/^node-1 is \d+ points short\. For node-3, spreading/);
    expect(asideOf(explanation)).toBe("Kubernetes spreads replicas by default.");
  });

  it("says that a lone node is not scored", () => {
    const explanation = explain(0, pool({ count: 2 }), deployment("web", 1, ON_FIRST));
    expect(verdictOf(explanation)).toBe(
      "node-1 is the only node that fits web-0, so nothing is scored and no preference counts.",
    );
    expect(about(explanation, "node-2")).toEqual([
      "rejected",
      "node-2 is ruled out: didn't match Pod's node affinity/selector.",
    ]);
  });

  it("tells a node that was not sampled from one that was rejected", () => {
    const explanation = explain(0, pool({ count: 300 }), deployment("web", 1));
    const skipped = explanation.nodes.find(({ sampled }) => !sampled)!;
    expect(about(explanation, skipped.name)).toEqual(["not sampled", expect.stringContaining("never looked at")]);
  });

  it("counts a node under each of its reasons", () => {
    const explanation = explain(0, pool({ count: 3 }), deployment("web", 1, ON_FIRST, "5"));
    expect(verdictOf(explanation)).toBe("web-0 stays Pending: all 3 nodes are ruled out, for 2 reasons.");
    expect(groupRejections(explanation).map(({ plugin, nodes }) => [plugin, nodes.length])).toEqual([
      ["NodeResourcesFit", 3],
      ["NodeAffinity", 2],
    ]);
  });

  it("explains a preemption, and the landing after it", () => {
    const objects = [
      pool({ count: 1 }),
      deployment("big", 1, {}, "3"),
      deployment("small", 1),
      deployment("vip", 1, { priority: 10 }, "2"),
    ];
    const explanation = explain(2, ...objects);
    expect(verdictOf(explanation)).toBe("vip-0 fits nowhere, so it preempts big-0 on node-1.");
    expect(whyTheseVictims(explanation.preemption!)).toBe(
      "big-0 (priority 0) ranks below its priority of 10, and it cannot fit while that pod stays. small-0 may stay, because it fits beside them.",
    );
    expect(whyThisNode(explanation.preemption!)).toBe("node-1 is the only node on which preemption makes room.");
    expect(verdictOf(explain(3, ...objects))).toBe(
      "Preemption cleared node-1 for vip-0, so it is tried first and nothing is scored.",
    );
  });
});

describe("the headline", () => {
  const quorum = deployment("db", 3, apartFrom("db"));
  it.each([
    ["3 placed, 0 pending. 3 of 4 nodes in use.", [pool({ count: 4 }), quorum]],
    ["1 placed, 2 pending. db-1 and db-2 fit on no node.", [pool({ count: 1 }), quorum]],
    ["0 placed, 1 pending. web-0 is waiting.", [deployment("web", 1, { schedulingGates: [{ name: "hold" }] })]],
    ["0 placed, 0 pending. Add a workload", [pool({ count: 1 })]],
    [
      "3 placed, 1 pending. The rollout of db is stuck: 25%",
      [pool({ count: 3 }), quorum, scenario({ steps: [{ restart: { workload: "db" } }] })],
    ],
    [
      "2 placed, 1 pending, 1 terminating. db is held up: db-3 has no node.",
      [pool({ count: 3 }), quorum, scenario({ steps: [{ fail: { node: "node-1" } }] })],
    ],
  ])("reads: %s", (words, objects) => {
    const { counts, remark } = headlineOf(timelineOf(...objects));
    expect(`${counts} ${remark}`).toContain(words);
  });
});

it("captions each event", () => {
  const node = "node-1";
  const steps: Step[] = [
    { taint: { node, key: "repair", effect: "PreferNoSchedule" } },
    { label: { node, labels: { disk: "ssd" } } },
    { drain: { node } },
    { uncordon: { node } },
  ];
  const timeline = timelineOf(pool({ count: 1 }), deployment("web", 1), scenario({ steps }));
  const captions = Array.from({ length: eventCount(timeline) + 1 }, (_, position) => captionOf(timeline, position));
  expect([...new Set(captions.filter((caption) => !caption.startsWith("Step ")))]).toEqual([
    "At the start: 1 node",
    "web-0 lands on node-1",
    "node-1 is tainted repair:PreferNoSchedule",
    "node-1 is relabelled",
    "node-1 is cordoned",
    "web-0 on node-1 is evicted by the drain",
    "web-1 fits on no node",
    "node-1 is uncordoned",
    "web-1 lands on node-1",
  ]);
});
