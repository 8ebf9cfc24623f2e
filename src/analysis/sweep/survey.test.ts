import { expect, it } from "vitest";
import { sweep } from "../../api/index.ts";
import { deployment, pool, textOf } from "../fixture.ts";

it("takes the knobs of what the user wrote before any imported one", () => {
  const imported = deployment("old", 1);
  Object.assign(imported.metadata, { creationTimestamp: "2025-06-01T08:00:00Z" });
  const swept = sweep(textOf(imported, pool({ count: 1 }), deployment("web", 1))).sweeps.map(({ knob }) => knob);
  expect(swept).toContain("old.replicas");
  expect(swept.findLastIndex((id) => id.startsWith("web."))).toBeLessThan(swept.indexOf("old.replicas"));
});
