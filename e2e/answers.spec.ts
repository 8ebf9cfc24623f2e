import AxeBuilder from "@axe-core/playwright";
import { expect, test } from "./playground.ts";
import { ONE_A_NODE } from "./scenarios.ts";

function apart(pool: string, scenario = "{}"): string {
  return `${ONE_A_NODE}
      topologySpreadConstraints:
      - { maxSkew: 3, topologyKey: kubernetes.io/os, whenUnsatisfiable: DoNotSchedule, labelSelector: { matchLabels: { app: web } } }
---
apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: node }
spec: ${pool}
---
apiVersion: affinity-playground/v1
kind: Scenario
spec: ${scenario}
`;
}

test("a rare outcome opens a run that shows it, in spite of pinned ties", async ({ playground, page }) => {
  const ties = "{ default/web-0: node-1, default/web-1: node-2 }";
  const expected = "[{ maxPerDomain: 2, topologyKey: topology.kubernetes.io/zone }]";
  await playground.open(apart("{ count: 6, zones: [a, b] }", `{ ties: ${ties}, expect: ${expected} }`));
  await expect(page.getByRole("button", { name: "1 of 1 expectations met" })).toBeVisible();
  const odds = await playground.panel("Odds");
  await odds.getByRole("button", { name: /^all 3 in one zone/ }).click();
  await expect(page.getByRole("button", { name: "0 of 1 expectations met" })).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(page.getByRole("button", { name: "1 of 1 expectations met" })).toBeVisible();
});

test("a stuck rollout is found, played and mended", async ({ playground, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await playground.open(apart("{ count: 3 }"));
  const safety = await playground.panel("Safety");
  await expect(safety).toContainText("maxUnavailable");
  expect((await new AxeBuilder({ page }).include(".answer").analyze()).violations).toEqual([]);
  await safety.getByRole("button", { name: /sticks/ }).click();
  await expect(playground.headline).toContainText("The rollout of web is stuck");

  await safety.getByRole("button", { name: "Find a fix" }).click();
  const fix = page.getByRole("tabpanel", { name: "Set maxUnavailable of web to 1" });
  await expect(fix.getByRole("insertion").last()).toContainText("maxUnavailable: 1");
  expect((await new AxeBuilder({ page }).include(".answer").analyze()).violations).toEqual([]);
  await fix.getByRole("button", { name: "Apply" }).click();
  await expect(playground.headline).toContainText("3 placed, 0 pending");
  await expect(page.getByText("Nothing to fix")).toBeVisible();
});

test("a tipping point shows where a knob flips the outcome, and sets it", async ({ playground, page }) => {
  await playground.open(apart("{ count: 3 }"));
  await page.getByRole("button", { name: "Tipping point of web: replicas" }).click();
  const popover = page.getByRole("dialog", { name: "Tipping point of web: replicas" });
  await expect(popover.getByRole("img")).toBeInViewport({ ratio: 1 });
  await popover.getByRole("button", { name: /^4 to 10/ }).click();
  await expect(playground.headline).toContainText("3 placed, 1 pending");
});

test("a long analysis can be cancelled", async ({ playground }) => {
  await playground.open(
    apart("{ count: 300 }").replace("replicas: 3", "replicas: 200").replace("maxSkew: 3", "maxSkew: 200"),
  );
  const safety = await playground.panel("Safety");
  await safety.getByRole("button", { name: "Cancel" }).click();
  await expect(safety.getByRole("status")).toHaveText("Cancelled.");
  await expect(safety.getByRole("progressbar")).toBeHidden();
});
