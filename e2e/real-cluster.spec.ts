import AxeBuilder from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, type Playground, test } from "./playground.ts";
import { realCluster } from "./real-cluster.ts";
import { web } from "./scenarios.ts";

test.use({ viewport: { width: 1440, height: 900 }, reducedMotion: "reduce" });

const FIRST_NODE = "ip-10-0-0-9.eu-west-1.compute.internal";
const CORNER = { position: { x: 8, y: 8 } };

/** Resolves to the list of what needs attention. */
async function importCluster(playground: Playground, text = realCluster()): Promise<Locator> {
  const { page } = playground;
  await playground.open();
  await page.getByRole("button", { name: "Open…" }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files…" }).click();
  await (await chooser).setFiles({ name: "cluster.json", mimeType: "application/json", buffer: Buffer.from(text) });
  const list = page.getByRole("list", { name: "Needs attention" });
  await expect(list).toContainText("Pending");
  return list;
}

async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect.soft(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

test("a real cluster opens on what needs attention, and the first visit has none of that", async ({
  playground,
  page,
}) => {
  await playground.open();
  await expect(page.getByRole("tab", { name: "Why" })).toBeVisible();
  await expect(page.getByRole("tab", { name: "Attention" })).toHaveCount(0);
  await expect(page.getByRole("combobox", { name: "Workload to show" })).toHaveCount(0);

  const list = await importCluster(playground);
  await expect(list.getByRole("listitem")).toHaveText([
    /report-builder has 1 pod Pending.*closest, ip-10-0-64-161, lacks 1380m CPU/,
    /cart has a rule that matches nothing.*Did you mean app=redis/,
    /ledger is all on one node/,
    /gateway blocks every drain of 4 nodes/,
    /grafana has only one pod/,
  ]);
  await expect(page.getByRole("button", { name: "Unfold the editor" })).toBeVisible();
  await expect(page.getByText("4 nodes · cpu 74% · mem 61%")).toBeVisible();
  const card = playground.node(FIRST_NODE);
  await expect(card).toContainText(/ip-10-0-0-9.*general · m6i\.xlarge/);
  await expect(card.getByText("storefront", { exact: true })).toBeVisible();
  await expect(card).not.toContainText("kube-proxy");
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    await expect(page.locator("html")).toHaveAttribute("data-theme", colorScheme);
    await expectAccessible(page);
  }
  await page.getByRole("button", { name: "DaemonSets", exact: true }).click();
  await expect(card.locator('[data-pod^="kube-system/kube-proxy"]')).toHaveCount(1);
});

test("a concern leads to its cause and to its fix", async ({ playground, page }) => {
  const list = await importCluster(playground);
  await list.getByRole("button", { name: "Why?" }).first().click();
  await expect(page.getByRole("tabpanel", { name: "Why" })).toContainText(
    "ip-10-0-64-161 (general · m6i.xlarge) lacks 1380m CPU and 1.53Gi memory.",
  );

  await playground.panel("Attention");
  await list.getByRole("button", { name: /^Find a fix: payments\/gateway/ }).click();
  const fixes = page.getByRole("tabpanel", { name: "Fixes" });
  await expect(fixes).toContainText("Set maxUnavailable of the budget payments/gateway to 1");
  await expect(fixes.locator("del, ins")).toHaveText([/maxUnavailable: 0/, /maxUnavailable: 1/]);
  await fixes.getByRole("button", { name: "Apply" }).click();
  await expect(list.getByRole("listitem")).toHaveCount(4);
  await expect(list).not.toContainText("gateway");

  await page.keyboard.press("ControlOrMeta+z");
  await list.getByRole("button", { name: "Try a drain" }).click();
  await expect(playground.headline).toContainText(/drain of .* stuck/);
});

test("a chosen workload or pool has knobs, and a turn copies it into the text", async ({ playground, page }) => {
  await importCluster(playground);
  await playground.node(FIRST_NODE).locator('[data-pod^="shop/storefront"]').click();
  const replicas = page.getByRole("slider", { name: "storefront: replicas" });
  await replicas.press("ArrowRight");
  await expect(playground.headline).toContainText("138 placed, 1 pending");

  await playground.node(FIRST_NODE).click(CORNER);
  await page.keyboard.press("Escape");
  await page.getByRole("slider", { name: "Pool general: nodes added" }).press("ArrowRight");
  await expect(playground.node("general-1")).toContainText("report-builder");
  await page.getByRole("button", { name: "Unfold the editor" }).click();
  await expect(playground.editor).toContainText("storefront");
});

test("a knob that is turned up and down again leaves the same picture and the same why", async ({
  playground,
  page,
}) => {
  await importCluster(playground);
  await playground.node(FIRST_NODE).locator('[data-pod^="shop/storefront"]').click();
  const replicas = page.getByRole("slider", { name: "storefront: replicas" });
  async function turn(key: string, placed: number): Promise<void> {
    await replicas.press(key);
    await expect(playground.headline).toContainText(`${placed} placed, 1 pending`);
  }
  async function shown(): Promise<string[]> {
    await playground.panel("Attention");
    await page.getByRole("list", { name: "Needs attention" }).getByRole("button", { name: "Why?" }).first().click();
    const why = page.getByRole("tabpanel", { name: "Why" });
    await expect(why).toContainText("lacks");
    return [await why.innerText(), ...(await page.locator("[data-node]").allTextContents())];
  }
  await turn("ArrowRight", 138);
  const first = await shown();
  for (const placed of [139, 140, 141]) await turn("ArrowRight", placed);
  for (const placed of [140, 139, 138]) await turn("ArrowLeft", placed);
  await expect(async () => expect(await shown()).toEqual(first)).toPass();
});

test("a hover card keeps off the pinned one, and a panel fills the window", async ({ playground, page }) => {
  const list = await importCluster(playground);
  await list.getByRole("button", { name: "Why?" }).first().click();
  const nodes = page.locator("[data-node]");
  await nodes.nth(4).click(CORNER);
  const pinned = page.locator('[role="tooltip"][data-pinned="true"]');
  const hovered = page.locator('[role="tooltip"][data-pinned="false"]');
  for (const at of [0, 1, 3, 6, 9, 11]) {
    await nodes.nth(at).focus();
    await expect(hovered).toContainText((await nodes.nth(at).getAttribute("data-node"))!);
    await expect(async () => {
      const [a, b] = [(await pinned.boundingBox())!, (await hovered.boundingBox())!];
      expect(a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height).toBe(false);
    }).toPass({ timeout: 5000 });
  }
  await pinned.getByRole("button", { name: "Unpin" }).click();

  await page.getByRole("button", { name: "Fill the window with the answers" }).click();
  expect((await page.getByRole("tabpanel", { name: "Why" }).boundingBox())!.width).toBe(1440);
  await expect(nodes.first()).toBeHidden();
  await page.getByRole("button", { name: "Show every panel" }).click();
  await expect(nodes.first()).toBeVisible();
});

test("a tainted GPU pool takes no typing, and a comparison finds it in its table", async ({ playground, page }) => {
  const choose = async (item: RegExp): Promise<void> => {
    await page.getByRole("button", { name: "Add", exact: true }).click();
    await page.getByRole("menuitem", { name: item }).click();
  };
  await playground.open(web(3));
  await page.getByRole("button", { name: "Compare" }).click();
  await choose(/^A tainted GPU pool/);
  await page.getByRole("dialog").getByRole("button", { name: "Add", exact: true }).click();
  await choose(/^On a GPU/);
  const after = page.getByRole("region", { name: "Comparison" }).locator(".compare-side").last();
  await expect(after.locator('[data-node^="gpu-"] [data-pod]')).toHaveText([/api/, /api/, /api/]);

  await after.locator('[data-node="gpu-1"]').press("m");
  await page.getByRole("menuitem", { name: "The pool gpu…" }).click();
  await page.getByLabel("Most nodes").fill("5");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("slider", { name: "Pool gpu: most nodes" })).toHaveAttribute("aria-valuetext", "5");

  const rows = (await playground.panel("Table")).locator("tbody tr");
  await expect(rows).toHaveCount(6);
  await page.getByRole("button", { name: "Find a node or pod" }).click();
  await page.getByRole("textbox", { name: "Name or label" }).fill("app=api");
  await expect(rows).toHaveText([/gpu-1 new.*api-/, /gpu-2 new/, /gpu-3 new/]);
  await expectAccessible(page);
});

test("Safety and the steps name a node as the grid does", async ({ playground }) => {
  await importCluster(playground);
  const safety = await playground.panel("Safety");
  await expect(safety).toContainText("Drain ip-10-0-0-9: the budget gateway");
  await expect(safety.getByRole("status")).toContainText("Not safe");
  await safety.getByRole("button", { name: /sticks.*4\/4 up/ }).click();
  const steps = await playground.panel("Steps");
  await expect(steps).toContainText("Drain ip-10-0-0-9");
  await expect(steps).not.toContainText("compute.internal");
});

test("the heat map marks the nodes that have the user's own pods", async ({ playground, page }) => {
  await importCluster(playground, realCluster(72));
  const dots = page.locator("[data-zoom=heat] path.own");
  await expect(page.locator("[data-zoom=heat] path.base")).toBeVisible();
  await expect(dots).toHaveCount(0);
  await playground.drop(
    "web.yaml",
    web(3)
      .split("---")
      .find((part) => part.includes("kind: Deployment"))!,
  );
  await expect(dots).toHaveAttribute("d", /^(M[^M]+){3}$/);
  await expect(page.getByText("your pods")).toBeVisible();
});
