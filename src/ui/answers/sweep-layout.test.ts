import { expect, it } from "vitest";
import type { Sweep } from "../../analysis/sweep/sweep.ts";
import { lanesOf, seriesOf, spaced } from "./sweep-layout.ts";

const POINT = { outcome: "", flips: false, node: null, elsewhere: 0, pending: 0 };
const SWEEP: Sweep = {
  ...{ knob: "", title: "", value: 1, pod: null, workload: null, summary: "" },
  nodes: ["a", "b", "c"],
  points: [
    { ...POINT, value: 1, totals: [5, 5, null], pods: [1, 1, 0] },
    { ...POINT, value: 2, totals: [7, 7, null], pods: [1, 0, 0], pending: 1 },
  ],
};

it("gives nodes that score alike one line, and a rejected node none", () => {
  expect(seriesOf(SWEEP)).toEqual([{ nodes: ["a", "b"], totals: [5, 7] }]);
});

it("joins equal counts into one bar", () => {
  expect(lanesOf(SWEEP).map(({ label, bars }) => [label, bars])).toEqual([
    ["a", [{ start: 0, end: 2, count: 1 }]],
    ["b", [{ start: 0, end: 1, count: 1 }]],
    ["Pending", [{ start: 1, end: 2, count: 1 }]],
  ]);
});

it("keeps labels apart and above the bottom", () => {
  expect(spaced([0, 2, 99, 100], 10, 100)).toEqual([0, 10, 90, 100]);
});
