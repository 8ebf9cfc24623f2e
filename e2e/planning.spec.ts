import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, test } from "./playground.ts";
import { realCluster } from "./real-cluster.ts";
import { deployment, pool, scenario, settings } from "./scenarios.ts";

const ZONES = "zones: [a, b, c]";
const ON_SSD = "nodeSelector: { disk: ssd }";

test("an upgrade is added from the menu, and reports on each workload", async ({ playground, page }) => {
  await playground.open(scenario(deployment("web", 3), pool(3, ZONES)));
  const steps = await playground.panel("Steps");
  await steps.getByRole("button", { name: /^Add/ }).click();
  await page.getByRole("menuitem", { name: "Upgrade a pool" }).click();
  await page.getByRole("combobox", { name: "Whose way" }).selectOption("EKS");
  await page.getByRole("button", { name: "Add the step" }).click();
  await expect(steps).toContainText("replaces all 3 nodes");
  await expect(steps.getByRole("row", { name: /^web 2\/3 3 pods, once/ })).toBeVisible();
});

test("capacity has a tab only when asked for, and its answer can be played", async ({ playground, page }) => {
  await playground.open(scenario(deployment("web", 2, { cpu: "1" }), pool(3, ZONES)));
  await expect(page.getByRole("tab", { name: "Capacity" })).toHaveCount(0);
  await page.getByRole("button", { name: "More", exact: true }).click();
  await page.getByRole("menuitem", { name: "How much fits?" }).click();
  const panel = page.getByRole("tabpanel", { name: "Capacity" });
  await expect(panel).toContainText("12 replicas of web fit");
  await panel.getByRole("button", { name: "Scale to 13 and see" }).click();
  await expect(playground.headline).toContainText("1 pending");
  await panel.getByRole("combobox", { name: "Question" }).selectOption({ index: 1 });
  await expect(panel).toContainText("To place every pod: 4 nodes");
});

test("a pod that drifts is marked, and a tested fix brings it back", async ({ playground, page }) => {
  const relabel = settings("steps: [{ label: { node: n-1, labels: { disk: null } } }]");
  await playground.open(
    scenario(deployment("web", 3, { spec: ON_SSD }), pool(3, "node: { labels: { disk: ssd } }"), relabel),
  );
  const marked = page.getByRole("button", { name: /breaks its own rule$/ });
  await expect(marked).toHaveCount(1);
  await expect(page.getByRole("button", { name: /^Play/ })).toBeVisible();
  const attention = await playground.panel("Attention");
  await attention.getByRole("button", { name: /^Find a fix: web breaks/ }).click();
  await page.getByRole("tab", { name: "Restart web" }).click();
  await page.getByRole("button", { name: "Apply" }).click();
  await expect(await playground.panel("Steps")).toContainText("Restart web");
  await expect(marked).toHaveCount(0);
});

test("over an imported cluster, a manifest without a namespace goes where it is sent", async ({ playground, page }) => {
  await playground.open(deployment("newcomer", 1));
  await playground.drop("cluster.json", realCluster());
  await page.getByRole("combobox", { name: /^Namespace for objects/ }).selectOption("shop");
  await expect(playground.pod("shop/newcomer-0")).toBeVisible();
});

test("the open command's address loads its files, and no other does", async ({ playground, page }) => {
  const script = `import { guarded } from "./src/cli/commands/open.ts";
    import { serveFolder } from "./src/cli/commands/serve.ts";
    const server = await serveFolder("dist/site", 0, guarded("right", { text: process.argv[1] }));
    process.stdout.write(String(server.address().port));`;
  const server = spawn(process.execPath, [
    "--import=tsx",
    "--input-type=module",
    "-e",
    script,
    deployment("opened", 2),
  ]);
  try {
    const address = `http://127.0.0.1:${Number(await once(server.stdout, "data"))}/`;
    await page.goto(`${address}#open=wrong`);
    await expect(page.getByText("belongs to an open command that has ended")).toBeVisible();
    await page.goto(`${address}#open=right`);
    await expect(playground.pod("default/opened-1")).toBeVisible();
    await expect(page).not.toHaveURL(/open=/);
  } finally {
    server.kill();
  }
});
