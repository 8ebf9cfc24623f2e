import { expect, it } from "vitest";
import { countOf } from "../../model/collections.ts";
import { eventCount } from "../../model/events.ts";
import { frameAt, isAvailable } from "../../model/frame.ts";
import { Bench } from "../edits/fixture.ts";
import { availabilityOf, availableAt } from "./availability.ts";
import { chartOf, thinned } from "./chart.ts";

const TWO = new Bench("")
  .after({ kind: "add-workload", pattern: "spread" })
  .after({ kind: "add-workload", pattern: "packed" });
const node = TWO.nodesHolding("api")[0]!;
const OUTAGE = TWO.after({ kind: "add-step", step: { fail: { node } } })
  .after({ kind: "add-step", step: { recover: { node } } })
  .after({ kind: "add-step", step: { restart: { workload: "web" } } });

it("agrees with the picture at every point of an outage and a rollout", () => {
  const { timeline } = OUTAGE;
  const all = availabilityOf(timeline);
  for (let position = 0; position <= eventCount(timeline); position++) {
    const frame = frameAt(timeline, position);
    const counted = all.map((_, workload) =>
      countOf(frame.podNode.keys(), (pod) => timeline.pods.workload[pod] === workload && isAvailable(frame, pod)),
    );
    expect(all.map((availability) => availableAt(availability, position))).toEqual(counted);
  }
});

it("puts the workload that is hurt most first", () => {
  expect(chartOf(OUTAGE.timeline).lines).toMatchObject([
    { workload: 1, fewest: [3, 0, 3, 3], desired: [3, 3, 3, 3] },
    { workload: 0 },
  ]);
});

it("keeps a dip of one event when it thins a long run", () => {
  const positions = Array.from({ length: 10_000 }, (_, position) => position);
  const { counts } = thinned({ positions, counts: positions.map((at) => (at === 4321 ? 0 : 5)) }, 10_000, 100);
  expect(counts.length).toBeLessThanOrEqual(200);
  expect(counts.filter((count) => count === 0)).toHaveLength(1);
  expect(counts.at(-1)).toBe(5);
});
