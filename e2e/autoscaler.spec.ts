import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { listedNode, running, scaled } from "../src/cluster/autoscaler/autoscaler.fixture.ts";
import { apartFrom, podSpec, scenario, textOf, workload } from "../src/cluster/objects.fixture.ts";
import type { PodSpec } from "../src/model/pod.ts";
import type { Step } from "../src/model/scenario.ts";
import { HOSTNAME, PREFERRED } from "../src/model/well-known.ts";
import { expect, type Playground, test } from "./playground.ts";

test.use({ reducedMotion: "reduce" });

const QUORUM = textOf(
  scenario({ autoscaler: { version: "0.5.2" } }),
  scaled("workers", 3, { min: 1 }),
  running("batch", "workers-3", { cpu: "3500m" }),
  workload("StatefulSet", "quorum", 3, podSpec(apartFrom("quorum"), "1")),
);

/** ReplicaSets, because a Deployment would replace its pods as soon as its template changed. */
function night(rules: Partial<PodSpec> = {}, steps: Step[] = []): string {
  const system = (app: string, nodes: number[]): object[] => [
    workload("ReplicaSet", `kube-system/${app}`, nodes.length, podSpec(rules, "400m")),
    ...nodes.map((node, at) =>
      running(`${app}-${at}`, `workers-${node}`, { app, cpu: "400m", metadata: { namespace: "kube-system" } }),
    ),
  ];
  return textOf(
    scenario({ autoscaler: { version: "1.31" }, steps }),
    scaled("workers", 3, { overrides: { "workers-1": { labels: { role: "system" } } } }),
    ...system("dns", [1, 1]),
    ...system("heapster", [2]),
    ...system("dashboard", [3]),
  );
}

const NEAR_DNS = { labelSelector: { matchLabels: { app: "dns" } }, topologyKey: HOSTNAME };
const PACKED = { affinity: { podAffinity: { [PREFERRED]: [{ weight: 100, podAffinityTerm: NEAR_DNS }] } } };
const PINNED = { nodeSelector: { role: "system" } };
const RECREATE: Step[] = [{ restart: { workload: "heapster" } }, { restart: { workload: "dashboard" } }];
const WAIT: Step = { wait: "30m" };

async function verdictsOn(playground: Playground, text: string): Promise<Locator> {
  await playground.open(text);
  return playground.panel("Autoscaler");
}

async function chooseVersion(page: Page, version: string): Promise<void> {
  await page.getByRole("button", { name: /^Autoscaler \d/ }).click();
  await page.getByRole("menuitemradio", { name: `Autoscaler ${version}` }).click();
}

test("Quorum: 0.5.2 refuses when its sample holds a member, and 1.34 adds one node", async ({ playground, page }) => {
  const panel = await verdictsOn(playground, QUORUM);
  await expect(panel).toContainText("pod didn't trigger scale-up (it wouldn't fit if a new node is added)");
  const ghost = page.locator('[data-ghost="workers"]');
  await ghost.hover();
  await expect(playground.card).toContainText(/must keep away from app=quorum, and quorum-\d is/);
  await expect(playground.card).toContainText("a copy of workers-1");
  expect((await new AxeBuilder({ page }).include('[role="tabpanel"]').analyze()).violations).toEqual([]);

  const third = playground.node("workers-4").locator('[data-pod="default/quorum-2"]');
  const sample = panel.getByRole("combobox", { name: "Sample node of workers" });
  await sample.selectOption("workers-3");
  await expect(third).toBeVisible();
  await sample.selectOption("workers-2");
  await expect(panel).toContainText("the hostname of workers-2");
  await expect(third).toBeHidden();

  await chooseVersion(page, "1.34");
  await expect(panel).toContainText("Added workers-4 for quorum-2.");
  await expect(third).toBeVisible();
  await expect(ghost).toBeHidden();
  await panel.getByRole("button", { name: "Go to that moment" }).click();
  await expect(ghost).toHaveAccessibleName(/One more node fixes it/);
});

test("Night: 1.31 keeps three nodes and names each blocker, and 1.34 shrinks after an hour", async ({
  playground,
  page,
}) => {
  const panel = await verdictsOn(playground, night());
  for (const [node, pod] of Object.entries({
    "workers-1": "dns-0",
    "workers-2": "heapster-0",
    "workers-3": "dashboard-0",
  })) {
    await expect(playground.node(node)).toHaveAccessibleName(new RegExp(`${pod} needs a budget`));
    await expect(panel).toContainText(`${pod} is in kube-system and has no disruption budget.`);
  }
  await expect(panel.getByText("UnmovableKubeSystemPod")).toHaveCount(3);
  await panel.getByRole("button", { name: "Wait 15m" }).click();
  await expect(panel).toContainText("3 nodes · 0.75 node-hours in 15m");
  await chooseVersion(page, "1.34");
  await panel.getByRole("button", { name: "Wait 1h" }).click();
  await expect(panel).toContainText("1 node · 3.59 node-hours in 1h15m");
  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(4);
});

test("Night: preferred affinity moves nothing until the pods are recreated", async ({ playground }) => {
  const panel = await verdictsOn(playground, night(PACKED, [WAIT]));
  await expect(panel).toContainText("3 nodes · 1.5 node-hours");
  await playground.replaceText(night(PACKED, [...RECREATE, WAIT]));
  await expect(panel).toContainText("Removed workers-2 and workers-3.");
  await expect(playground.node("workers-1").locator("[data-pod]")).toHaveCount(4);
});

test("Night: pinning works too, until the pods outgrow their node", async ({ playground, page }) => {
  const panel = await verdictsOn(playground, night(PINNED, [...RECREATE, WAIT]));
  await expect(panel).toContainText("1 node · 1 node-hour in 30m");
  await playground.replaceText(night(PINNED, [...RECREATE, { scale: { workload: "dns", replicas: 9 } }]));
  await expect(page.getByRole("group", { name: /^Pending/ }).locator("[data-pod]")).toHaveCount(1);
  await expect(panel).toContainText(
    "A new node would not help. In workers: didn't match Pod's node affinity/selector.",
  );
});

test("offers pools from node-group labels, and asks for Karpenter's", async ({ playground }) => {
  const nodes = [
    listedNode("a", { "eks.amazonaws.com/nodegroup": "General" }),
    listedNode("b", { "karpenter.sh/nodepool": "spot" }),
  ];
  const panel = await verdictsOn(playground, textOf(...nodes, workload("Deployment", "web", 3, podSpec({}, "3"))));
  await expect(panel).toContainText("we cannot tell what it would launch");
  await panel.getByRole("combobox", { name: "Node scaler" }).selectOption("Cluster Autoscaler");
  await panel.getByRole("button", { name: /^Autoscale general/ }).click();
  await expect(panel).toContainText("Added general-1 for web-2.");
});
