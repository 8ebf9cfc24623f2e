import { expect, it } from "vitest";
import { clipName, wrap } from "./text.ts";

it("drops a host's domain first, and then keeps the end of a name", () => {
  expect(clipName("ip-10-0-1-23.eu-west-1.compute.internal", 300, 11)).toBe("ip-10-0-1-23.eu-west-1.compute.internal");
  expect(clipName("ip-10-0-1-23.eu-west-1.compute.internal", 100, 11)).toBe("ip-10-0-1-23");
  expect(clipName("gke-prod-default-pool-1a2b3c4d-x7k2", 100, 11)).toMatch(/^gke-.*….*-x7k2$/);
});

it("wraps at spaces, and clips the last line", () => {
  expect(wrap("one more node fixes it", 90, 11, 3)).toEqual(["one more node", "fixes it"]);
  expect(wrap("one more node fixes it", 90, 11, 1)).toEqual([expect.stringMatching(/^one more.*…$/)]);
});
