import { expect, test } from "./playground.ts";

const WEB = `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 3
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: main, image: web, resources: { requests: { cpu: 500m } } }]
`;

function withWeb(...others: string[]): string {
  return [WEB, ...others].join("---\n");
}

function quota(pods: number): string {
  return `apiVersion: v1\nkind: ResourceQuota\nmetadata: { name: team }\nspec: { hard: { pods: ${pods} } }\n`;
}

function steps(...all: string[]): string {
  return `apiVersion: affinity-playground/v1\nkind: Scenario\nspec:\n  steps: [${all.join(", ")}]\n`;
}

const SCALED = `apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec: { minReplicas: 2, maxReplicas: 8, scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web } }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec: { minAvailable: 2, selector: { matchLabels: { app: web } } }
`;

test("a refused pod is in the headline, and its fix mends it", async ({ playground }) => {
  await playground.open(withWeb(quota(2)));
  await expect(playground.headline).toContainText("the quota team allows 2");
  const fixes = await playground.panel("Fixes");
  await fixes.getByRole("button", { name: "Apply" }).click();
  await expect(playground.headline).toContainText("3 placed, 0 pending");
});

test("a drain that sticks only at the least replicas can be played", async ({ playground }) => {
  await playground.open(withWeb(SCALED, quota(6)));
  const safety = await playground.panel("Safety");
  await expect(safety).toContainText("Not safe");
  await expect(safety.getByRole("button", { name: /do not fit/ })).toBeVisible();
  await safety.getByRole("button", { name: /sticks/ }).click();
  await expect(playground.headline).toContainText("the budget web needs 2 pods available");
});

test("nothing is green while the text is stale", async ({ playground, page }) => {
  await playground.open(`${withWeb(steps())}  expect: [{ allPlaced: true }]\n`);
  const safety = await playground.panel("Safety");
  await expect(safety).toContainText("Nothing sticks");
  await playground.replaceText(WEB.replace("replicas: 3", "replicas: many"));
  await expect(safety).toContainText("The text has an error");
  await expect(page.locator('.tone-icon[data-tone="good"]')).toHaveCount(0);
});

test("a mended step is told once, and each step has its own fewest", async ({ playground }) => {
  const scale = "{ scale: { workload: web, replicas: 2 } }";
  await playground.open(withWeb(quota(3), steps("{ restart: { workload: web } }", "{ wait: 1m }", scale)));
  await expect(playground.headline).toContainText("The rollout of web was stuck until step 3");
  const panel = await playground.panel("Steps");
  await expect(panel.getByText("is stuck")).toHaveCount(1);
  await expect(panel).toContainText("fewest 2");
  await playground.page.getByRole("button", { name: "Go to the start" }).click();
  await expect(panel).toContainText("fewest 3");
});
