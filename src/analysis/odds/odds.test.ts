import { describe, expect, it } from "vitest";
import { finish } from "../../model/task.ts";
import { HOSTNAME } from "../../model/well-known.ts";
import { apartFrom, deployment, pool, ran, scenario, subjectOf, textOf } from "../fixture.ts";
import { placementsOf, shapeOf } from "../run/placement.ts";
import { type Chance, type Odds, oddsOf } from "./odds.ts";
import { percent } from "./words.ts";

function oddsFor(text: string): Odds {
  return finish(oddsOf(subjectOf(text)));
}

function chancesOf({ questions }: Odds, subject: string, outcome: string): Chance[] {
  return (
    questions.find((question) => question.subject === subject)?.outcomes.find((one) => one.outcome === outcome)
      ?.chances ?? []
  );
}

/** Three standard deviations. */
function expectShare(chance: Chance | undefined, share: number, runs: number): void {
  expect(Math.abs((chance?.share ?? Number.NaN) - share)).toBeLessThan(3 * Math.sqrt((share * (1 - share)) / runs));
}

/** A constraint of its own switches off the built-in spreading over zones, so every free node ties. */
const SPREAD_BY_NODE = {
  maxSkew: 1,
  topologyKey: HOSTNAME,
  whenUnsatisfiable: "DoNotSchedule" as const,
  labelSelector: { matchLabels: { app: "web" } },
};
const THREE_OF_SIX = [
  pool({ count: 6, zones: ["a", "b"] }),
  deployment("web", 3, { topologySpreadConstraints: [SPREAD_BY_NODE] }),
];

describe("the odds", () => {
  it("match a case worked out by hand", () => {
    // Any 3 of the 6 nodes are as likely. Of the 20 choices, 2 are a whole zone.
    const odds = oddsFor(textOf(...THREE_OF_SIX));
    expectShare(chancesOf(odds, "web, by zone", "all 3 in one zone")[0], 2 / 20, 1000);
    expect(chancesOf(odds, "web, by node", "1 each on 3 nodes")).toMatchObject([{ runs: 1000, share: 1 }]);
  });

  it("ignore pinned ties, and say so", () => {
    const ties = { "default/web-0": "node-1", "default/web-1": "node-3", "default/web-2": "node-5" };
    const odds = oddsFor(textOf(...THREE_OF_SIX, scenario({ ties })));
    expectShare(chancesOf(odds, "web, by zone", "all 3 in one zone")[0], 2 / 20, 1000);
    expect(odds.notes).toContain("The scenario's pinned ties are ignored.");
  });

  it("give a seed that shows each outcome", () => {
    for (const { outcome, chances } of oddsFor(textOf(...THREE_OF_SIX)).questions[0]?.outcomes ??
      expect.unreachable()) {
      const { simulation } = ran(textOf(...THREE_OF_SIX, scenario({ seed: chances[0]?.seed ?? 0 })));
      expect(shapeOf(placementsOf(simulation.timeline())[0]!, "zone")).toBe(outcome);
    }
  });

  it("count interleaved arrivals apart", () => {
    // db needs a node without web. It finds none only if both web pods come first: one time in four.
    const odds = oddsFor(textOf(pool({ count: 2 }), deployment("db", 1, apartFrom("web")), deployment("web", 2)));
    const [inOrder, interleaved] = chancesOf(odds, "Whole cluster", "1 pod Pending");
    expect(inOrder).toMatchObject({ runs: 0, seed: null });
    expectShare(interleaved, 1 / 4, 500);
  });

  it("never round a chance to never or always", () => {
    expect([0, 0.001, 0.124, 0.999, 1].map(percent)).toEqual(["0%", "<1%", "12%", ">99%", "100%"]);
  });
});

it.each([0, -1, Number.NaN, 1.5])("makes one whole run when asked for %d", (runs) => {
  expect(finish(oddsOf(subjectOf(textOf(deployment("web", 1))), { runs })).runs).toBe(1);
});

describe("what is left to chance", () => {
  const runsOf = (...objects: object[]): number => finish(oddsOf(subjectOf(textOf(...objects)), { runs: 20 })).runs;

  it("stops after one run when no lot is drawn", () => {
    expect(runsOf(pool({ count: 1 }), deployment("web", 3))).toBe(1);
  });

  it("goes on for a tie, an order of arrival, or the choice of a pod to scale away", () => {
    const steps = [{ scale: { workload: "web", replicas: 1 } }];
    expect(runsOf(pool({ count: 2 }), deployment("web", 1))).toBe(20);
    expect(runsOf(pool({ count: 1 }), deployment("web", 1), deployment("db", 1))).toBe(20);
    expect(runsOf(pool({ count: 1 }), deployment("web", 3), scenario({ steps }))).toBe(20);
  });
});
