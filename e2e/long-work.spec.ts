import { expect, test } from "./playground.ts";

function rolling(replicas: number, restarts: number): string {
  return `apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: node }
spec: { count: ${Math.ceil(replicas / 20)} }
---
apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: ${replicas}
  strategy: { rollingUpdate: { maxSurge: 1, maxUnavailable: 0 } }
  selector: { matchLabels: { app: web } }
  template: { metadata: { labels: { app: web } }, spec: { containers: [{ name: web, image: web }] } }
---
apiVersion: affinity-playground/v1
kind: Scenario
spec:
  steps: [${Array(restarts).fill("{ restart: { workload: web } }")}]
`;
}

test("a long run greys the old result, and can be cancelled", async ({ playground, page }) => {
  const picture = page.locator(".stage-picture");
  await playground.open(rolling(3, 0));
  await playground.replaceText(rolling(20_000, 40));
  await expect(playground.headline).toContainText("The picture is of the last run.");
  await expect(picture).toHaveAttribute("data-stale", "true");
  await playground.headline.getByRole("button", { name: "Cancel" }).click();
  await expect(playground.headline.getByRole("button", { name: "Run again" })).toBeVisible();
  await expect(picture).toHaveAttribute("data-stale", "true");
  await playground.replaceText(rolling(4, 0));
  await expect(playground.headline).toContainText("4 placed");
  await expect(picture).toHaveAttribute("data-stale", "false");
});

test("Safety shows rows while it tries the rest, and no verdict until it is done", async ({ playground }) => {
  await playground.open(rolling(4000, 0));
  const safety = await playground.panel("Safety");
  await expect(safety.getByRole("rowheader", { name: "web" })).toBeVisible({ timeout: 60_000 });
  await expect(safety.getByRole("status")).toContainText("Trying rollouts");
});
