import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { expect, Playground, test } from "./playground.ts";
import { ONE_A_NODE } from "./scenarios.ts";

function oneANode(nodes: number, steps = ""): string {
  return `${ONE_A_NODE}
---
apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: node }
spec: { count: ${nodes}, zones: [a, b] }
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  ties: { default/web-0: node-1, default/web-1: node-2, default/web-2: node-3 }
${steps}`;
}

async function choose(page: Page, menu: string, item: string): Promise<void> {
  await page.getByRole("button", { name: menu, exact: true }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

async function expectAccessible(page: Page, part: string): Promise<void> {
  expect((await new AxeBuilder({ page }).include(part).analyze()).violations).toEqual([]);
}

test("a drain from the grid plays, is charted, and is one undo", async ({ playground, page }) => {
  await playground.open(oneANode(4));
  await playground.node("node-1").press("m");
  await page.getByRole("menuitem", { name: "Drain" }).press("Enter");

  await expect(playground.node("node-4").locator("[data-pod]")).toHaveCount(1);
  await expect(playground.node("node-1").locator("[data-pod]")).toHaveCount(0);
  await expect(playground.node("node-1")).toBeFocused();
  await expect(page.getByRole("region", { name: "Played steps" })).toContainText("Drain node-1");
  await expect(page.getByRole("region", { name: "Available replicas" })).toContainText(/3 of 3\s*fewest 2/);
  await expectAccessible(page, ".steps");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(playground.node("node-1").locator("[data-pod]")).toHaveCount(1);
  await expect(page.getByRole("region", { name: "Played steps" })).not.toContainText("Drain");
});

test("a stuck rollout says why, and a knob mends it", async ({ playground, page }) => {
  await playground.open(oneANode(3));
  const steps = await playground.panel("Steps");
  await choose(page, "Add a step", "Restart a workload");
  await page.getByRole("button", { name: "Add the step" }).click();
  await expect(steps).toContainText("25% of 3 rounds down to 0 unavailable, and the surge pod has no node");

  await playground.panel("Knobs");
  await page.getByRole("combobox", { name: "web: max unavailable" }).selectOption({ label: "1" });
  await expect(playground.headline).toContainText("3 placed, 0 pending");
  await playground.panel("Steps");
  await expect(steps).toContainText("fewest 2");
  await expect(steps).not.toContainText("stuck");
});

test("steps are reordered and removed from the keyboard", async ({ playground, page }) => {
  await playground.open(oneANode(4, "  steps:\n  - cordon: { node: node-4 }\n  - delete: { pod: web-0 }\n"));
  const steps = await playground.panel("Steps");
  await steps.getByRole("button", { name: "Move step 2 earlier" }).press("Enter");
  await expect(steps).toContainText(/Delete web-0.*Cordon node-4/);
  await expect(steps.getByRole("button", { name: "Move step 1 earlier" })).toBeFocused();
  await steps.getByRole("button", { name: "Remove step 1" }).press("Enter");
  await expect(steps).not.toContainText("Delete web-0");
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(steps).toContainText("Delete web-0");
});

test("a link carries both sides of a comparison", async ({ playground, page, browser }) => {
  await playground.open(oneANode(3));
  await page.getByRole("button", { name: "Compare" }).click();
  await page.getByRole("application", { name: "After" }).locator('[data-node="node-2"]').press("m");
  await page.getByRole("menuitem", { name: "Remove node-2" }).click();
  await expect(page.getByTestId("comparison")).toContainText(/Moved 1.*Pending 0→1.*Nodes used 3 of 3→2 of 2/);
  await page.getByRole("button", { name: "Share" }).click();
  const copied = (): Promise<string> => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(copied).toContain("#v1.");

  const phone = await browser.newContext({ viewport: { width: 390, height: 844 }, colorScheme: "dark" });
  const other = await phone.newPage();
  await other.goto(await copied());
  await expect(new Playground(other).node("node-1")).toHaveCount(2);
  await expect(other.getByTestId("comparison")).toContainText("Pending 0→1");
  await expectAccessible(other, ".compare");
  await other.getByRole("tab", { name: "Changes" }).click();
  await expect(other.getByRole("region", { name: "Pods that differ" })).toContainText("node-2→Pending");
  await other.getByRole("tab", { name: "Diff" }).click();
  await expect(other.locator(".monaco-diff-editor")).toContainText("removed");

  await other.getByRole("button", { name: "Swap" }).click();
  await expect(other.getByTestId("comparison")).toContainText("Pending 1→0");
  await other.getByRole("button", { name: "Stop comparing" }).click();
  await expect(other.locator("[data-node]")).toHaveCount(3);
  await phone.close();
});

test("a cluster of five nodes and three services is built by clicks", async ({ playground, page }) => {
  await playground.open();
  await choose(page, "Add", "Start from an empty cluster");
  await page.getByRole("button", { name: "Start", exact: true }).click();
  for (const pattern of ["Spread over zones", "One a node", "Packed"]) await choose(page, "Add", pattern);
  await expect(playground.headline).toContainText("9 placed, 0 pending");
  await expect(page.locator("[data-node]")).toHaveCount(5);

  await playground.node("node-1").click({ button: "right", position: { x: 8, y: 8 } });
  await page.getByRole("menuitem", { name: "Labels and taints" }).click();
  await page.getByRole("button", { name: "Add a taint" }).click();
  const key = page.getByRole("textbox", { name: "Key of the taint" });
  await key.fill("not a key");
  await key.press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("must be a label key");
  await expectAccessible(page, "[role=dialog]");
  await key.fill("repair");
  await key.press("Enter");
  await expect(playground.node("node-1")).toHaveAttribute("aria-label", /taint/);
  await expect(playground.node("node-1").locator("[data-pod]")).toHaveCount(0);
});

test("both sides of a comparison zoom together", async ({ playground, page }) => {
  await playground.open(oneANode(3));
  await page.getByRole("button", { name: "Compare" }).click();
  const comparison = page.getByRole("region", { name: "Comparison" });
  await comparison.getByRole("button", { name: "Zoom out to the heat map" }).click();
  await expect(comparison.locator("[data-zoom=heat]")).toHaveCount(2);
  await expect(comparison).toContainText("Both shaded by CPU requested");
  await page.getByRole("slider", { name: "web: replicas" }).press("ArrowLeft");
  const squares = async (side: string, layer: string): Promise<number | undefined> =>
    (await page.getByRole("application", { name: side }).locator(layer).getAttribute("d"))?.match(/z/g)?.length;
  await expect.poll(() => squares("After", ".shade")).toBe(2);
  await expect.poll(() => squares("Before", ".outline.lit")).toBe(1);
});
