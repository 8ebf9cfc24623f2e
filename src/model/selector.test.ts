import { expect, it } from "vitest";
import { formatSelector, matches, matchesNodeTerm, selectorOf } from "./selector.ts";

it("matches everything with an empty selector, and nothing with none", () => {
  expect([matches(selectorOf({}), {}), matches(selectorOf(undefined), { app: "web" })]).toEqual([true, false]);
});

it("lets NotIn pass a missing label, and Gt fail one that is no integer", () => {
  expect(matches([{ key: "tier", operator: "NotIn", values: ["a"] }], {})).toBe(true);
  expect(["10", "9", "1e3"].map((gen) => matches([{ key: "gen", operator: "Gt", values: ["9"] }], { gen }))).toEqual([
    true,
    false,
    false,
  ]);
});

it("does not find a label on the prototype", () => {
  expect(matches([{ key: "constructor", operator: "Exists" }], {})).toBe(false);
});

it("matches no node with an empty term", () => {
  expect(matchesNodeTerm({}, { name: "a", labels: {} })).toBe(false);
});

it("leaves an implied Exists out of the wording", () => {
  const selector = selectorOf({ matchLabels: { app: "a" }, matchExpressions: [{ key: "app", operator: "Exists" }] });
  expect(formatSelector(selector)).toBe("app=a");
});
