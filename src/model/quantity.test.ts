import { expect, it } from "vitest";
import { formatDuration, parseDuration } from "./duration.ts";
import { amountOf, formatAmount, parseQuantity } from "./quantity.ts";

it.each([
  ["cpu", "0.5", 500],
  ["cpu", 2, 2000],
  ["cpu", "100u", 1],
  ["cpu", ".1", 100],
  ["memory", "0.5Gi", 536870912],
  ["memory", "1e9", 1e9],
  ["memory", "1E", 1e18],
  ["memory", "512m", 1],
  ["memory", "7901240Ki", 8090869760],
])("reads %s %s as %d, rounding up", (resource, quantity, amount) => {
  expect(amountOf(resource, quantity)).toBe(amount);
});

it.each(["", "Gi", "1GB", "1 Gi", "1,5", "1K"])("takes %j for no quantity", (text) => {
  expect(parseQuantity(text)).toBeNaN();
});

it("writes amounts as people do", () => {
  expect([formatAmount("cpu", 1500), formatAmount("cpu", 2000), formatAmount("memory", 3.5 * 2 ** 30)]).toEqual([
    "1500m",
    "2",
    "3.5Gi",
  ]);
});

it("reads and writes durations", () => {
  expect(["1h30m", "90s", "1.5h", "15"].map(parseDuration)).toEqual([5400, 90, 5400, Number.NaN]);
  expect([350, 3600, 0].map(formatDuration)).toEqual(["5m50s", "1h", "0s"]);
});
