import type { Locator, Page } from "@playwright/test";
import { expect, test } from "./playground.ts";

const SCENARIO = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2 # for now
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: web, image: web }]
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              labelSelector:
                matchLabels:
                  app: web
---
apiVersion: v1
kind: Pod
metadata: { name: cache, labels: { app: cache } }
spec: { containers: [{ name: cache, image: cache }] }
`;

function line(page: Page, text: string): Locator {
  return page.locator(".monaco-editor .view-line", { hasText: text }).last();
}

async function goToEndOf(page: Page, text: string): Promise<void> {
  await line(page, text).click();
  await page.keyboard.press("End");
}

test("completion offers the schema's fields and the scenario's labels", async ({ playground, page }) => {
  await playground.open(SCENARIO);
  const suggestions = page.locator(".suggest-widget");
  await goToEndOf(page, "containers: [{ name: web");
  await page.keyboard.press("Enter");
  await page.keyboard.type("nodeSel");
  await expect(suggestions).toContainText("nodeSelector");
  await page.keyboard.press("Escape");
  await page.keyboard.insertText("ector: { topo");
  await page.keyboard.press("Control+Space");
  await suggestions.getByText("topology.kubernetes.io/zone").click();
  await expect(line(page, "nodeSelector")).toContainText("topology.kubernetes.io/zone:");
});

test("a mistake is marked once, and its quick fix mends it", async ({ playground, page }) => {
  await playground.open(SCENARIO.replace("                  app: web", "                  app: cahce"));
  const markers = page.locator(".squiggly-warning, .squiggly-error");
  await expect(markers).toHaveCount(1);
  await goToEndOf(page, "labelSelector:");
  await page.getByRole("button", { name: "Select app=cache" }).click();
  await expect(markers).toHaveCount(0);
  await expect(playground.editor).toContainText("1 pod on 1 node");
});

test("a drag moves the grid as it goes, and is one undo", async ({ playground, page }) => {
  await playground.open(SCENARIO);
  await expect(line(page, "replicas")).toHaveText("replicas: 2 # for now");
  await page.getByRole("slider", { name: "web: replicas" }).hover();
  const track = (await page.locator(".knob-row", { hasText: "replicas" }).locator(".slider").boundingBox())!;
  await page.mouse.down();
  for (const replicas of [4, 6]) {
    await page.mouse.move(track.x + (track.width * replicas) / 10, track.y, { steps: 3 });
    await expect(playground.pod(`default/web-${replicas - 1}`)).toBeVisible();
  }
  await page.mouse.up();
  await expect(line(page, "replicas")).toHaveText("replicas: 6 # for now");

  await page.keyboard.press("ControlOrMeta+z");
  await expect(line(page, "replicas")).toHaveText("replicas: 2 # for now");
  await expect(playground.pod("default/web-2")).toHaveCount(0);
});

test("the knobs are off while the text is broken", async ({ playground, page }) => {
  await playground.open(SCENARIO);
  await goToEndOf(page, "replicas");
  await page.keyboard.insertText("\n- ]");
  await expect(page.getByText("The knobs are off")).toBeVisible();
  await expect(page.getByRole("radio", { name: "preferred" })).toBeDisabled();
});

test("the cursor in a term reads it back and lights its pods", async ({ playground, page }) => {
  await playground.open(SCENARIO);
  await goToEndOf(page, "labelSelector:");
  await expect(page.getByText("Must not share a node with a pod that has app=web in namespace default.")).toBeVisible();
  await expect(playground.pod("default/web-1")).toContainClass("lit");
  await expect(playground.pod("default/cache")).toContainClass("unlit");
});
