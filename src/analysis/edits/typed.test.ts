import { expect, it } from "vitest";
import { labelChangesOf, labelsOf, quantityOf } from "./typed.ts";

it("reads labels as kubectl or YAML would have them", () => {
  expect(labelsOf("app=web, tier: back  spot")).toEqual({ app: "web", tier: "back", spot: "" });
  expect(labelsOf("")).toEqual({});
  expect(labelChangesOf("disk=ssd old-")).toEqual({ disk: "ssd", old: null });
});

it("keeps a quantity as typed unless it is a whole number", () => {
  expect(["4", "0.5", "010", "500m"].map(quantityOf)).toEqual([4, "0.5", "010", "500m"]);
});
