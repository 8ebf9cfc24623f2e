import { expect, it } from "vitest";
import { releaseTitles } from "./titles.ts";

it("names the sides after the release in which they differ", () => {
  expect(releaseTitles({ scheduler: "1.4" }, {})).toEqual({ before: "Kubernetes 1.4", after: "Kubernetes 1.34" });
  expect(releaseTitles({}, { autoscaler: { version: "0.5.2" } })?.after).toBe("Autoscaler 0.5.2");
  expect(releaseTitles({ scheduler: "1.34" }, {})).toBeUndefined();
});
