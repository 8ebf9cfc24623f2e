import { readFile } from "node:fs/promises";
import { AxeBuilder } from "@axe-core/playwright";
import type { Locator, Page } from "@playwright/test";
import { expect, type Playground, test } from "./playground.ts";

function pool(count: number): string {
  return `apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: w }
spec:
  count: ${count}
  zones: [a, b, c]
  node: { allocatable: { cpu: 4, memory: 16Gi, pods: 110 } }
`;
}

function deployment(name: string, replicas: number, node?: string): string {
  return `---
apiVersion: apps/v1
kind: Deployment
metadata: { name: ${name} }
spec:
  replicas: ${replicas}
  selector: { matchLabels: { app: ${name} } }
  template:
    metadata: { labels: { app: ${name} } }
    spec:
      nodeSelector: { ${node ? `kubernetes.io/hostname: ${node}` : ""} }
      containers: [{ name: app, image: app, resources: { requests: { cpu: 10m } } }]
`;
}

const SMALL = pool(6) + deployment("db", 2, "w-1") + deployment("web", 3) + deployment("lost", 1, "nowhere");

const SSD_NODE = `---
apiVersion: v1
kind: Node
metadata: { name: fast, labels: { disk: ssd } }
status: { allocatable: { cpu: 4, memory: 16Gi, pods: 110 } }
`;

function tray(page: Page, name: string): Locator {
  return page.getByRole("group", { name: new RegExp(`^${name}`) });
}

async function openAtEnd(playground: Playground, text: string): Promise<void> {
  await playground.open(text);
  await playground.page.keyboard.press("End");
  await expect(tray(playground.page, "Queue")).toHaveAccessibleName("Queue 0");
}

test("a pod's decision shows on every node, and an edit moves only the pods that changed", async ({
  playground,
  page,
}) => {
  await openAtEnd(playground, SMALL);
  await expect(tray(page, "Pending").locator("[data-pod]")).toHaveAttribute("data-pod", "default/lost-0");
  await playground.pod("default/db-1").click();
  await expect(playground.node("w-1")).toHaveAccessibleName(/chosen, the only fit/);
  await expect(playground.node("w-2")).toContainText("node affinity");
  await playground.pod("default/web-0").click();
  await expect(playground.node("w-2").locator(".total")).toHaveText(/^\d{3}$/);

  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(5);
  const moved = await page.evaluateHandle(() => {
    const pods = new Set<string | undefined>();
    const note = (records: MutationRecord[]): void => {
      for (const { target } of records) if (target instanceof SVGGElement) pods.add(target.dataset.pod);
    };
    new MutationObserver(note).observe(document.body, { subtree: true, attributeFilter: ["transform"] });
    return pods;
  });
  await playground.replaceText(SMALL.replace("nowhere", "w-6"));
  await expect(playground.node("w-6").locator('[data-pod="default/lost-0"]')).toBeVisible();
  expect(await moved.evaluate((pods) => [...pods].filter(Boolean))).toEqual(["default/lost-0"]);
});

test("the keyboard reaches nodes, their cards and their pods", async ({ playground, page }) => {
  await openAtEnd(playground, SMALL);
  await expect(playground.node("w-1").locator('[data-pod="default/db-1"]')).toBeVisible();
  await playground.node("w-5").focus();
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowLeft");
  await expect(playground.node("w-1")).toBeFocused();
  await expect(playground.card).toContainText("w-1");
  await page.keyboard.press("p");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("Enter");
  await expect(playground.pod("default/db-1")).toBeFocused();
  await expect(playground.card).toContainText("db-1");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Enter");
  await page.getByRole("combobox", { name: "Group nodes by" }).focus();
  await expect(playground.card).toContainText("w-1");
});

test("nodes group by any label, the legend lights a workload, and a table says the same", async ({
  playground,
  page,
}) => {
  await openAtEnd(playground, SMALL + SSD_NODE);
  await page.getByRole("combobox", { name: "Group nodes by" }).selectOption("disk");
  await expect(page.getByRole("button", { name: "Actions for disk ssd" })).toBeVisible();
  await page.getByRole("list", { name: "Workloads" }).getByRole("button", { name: "web" }).click();
  await expect(page.locator("[data-pod].lit")).toHaveCount(3);
  const audit = async (): Promise<unknown[]> =>
    (await new AxeBuilder({ page }).include(".cluster").analyze()).violations;
  await page.getByRole("list", { name: "Workloads" }).getByRole("button", { name: "web" }).click();
  expect(await audit()).toEqual([]);

  await page.getByRole("button", { name: "Show as a table" }).click();
  const row = page.getByRole("table", { name: "Nodes" }).getByRole("row", { name: /^w-1 / });
  await row.getByRole("button", { name: "db-0" }).click();
  await expect(row).toContainText("chosen, the only fit");
  expect(await audit()).toEqual([]);
});

test("a large cluster zooms from a heat map to the pod that was looked for", async ({ playground, page }) => {
  await openAtEnd(playground, pool(900) + deployment("web", 300) + deployment("db", 60, "w-777"));
  const grid = page.getByRole("application", { name: "Cluster" }).locator("[data-zoom]");
  await expect(grid).toHaveAttribute("data-zoom", "heat");
  await playground.node("w-1").focus();
  await page.keyboard.press("ArrowRight");
  await expect(playground.node("w-4")).toBeFocused();
  await grid.hover({ position: { x: 400, y: 120 } });
  await expect(playground.card).toContainText(/w-\d{2,}/);

  await page.getByRole("button", { name: "Find a node or pod" }).click();
  await page.getByRole("textbox", { name: "Name or label" }).fill("app=db 59");
  await expect(page.getByRole("search")).toContainText("1 pod");
  await page.keyboard.press("Enter");
  await expect(playground.pod("default/db-59")).toBeInViewport();
  expect(await page.locator("[data-node]").count()).toBeLessThan(100);
  await page.getByRole("button", { name: "Zoom in to every pod" }).click();
  await expect(playground.node("w-777").locator('[data-pod^="default/db-"]')).toHaveCount(60);
});

test("stepping to a decision brings its winner into view", async ({ playground, page }) => {
  await openAtEnd(playground, pool(60) + deployment("first", 1, "w-1") + deployment("last", 1, "w-60"));
  await expect(playground.pod("default/last-0")).toBeInViewport();
  await expect(playground.node("w-1")).not.toBeInViewport();
  await page.keyboard.press("ArrowLeft");
  await expect(playground.pod("default/first-0")).toBeInViewport();
});

test("the exported SVG carries its own colours", async ({ playground, page }) => {
  await openAtEnd(playground, SMALL);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("menuitem", { name: "Grid as SVG" }).click();
  const svg = await readFile(await (await download).path(), "utf8");
  expect(svg).toContain('data-pod="default/web-2"');
  expect(svg).not.toMatch(/var\(|currentcolor|class=/i);
});

test("the trays stay in view, and in use, over a cluster that scrolls", async ({ playground, page }) => {
  await openAtEnd(playground, pool(60) + deployment("lost", 1, "nowhere") + deployment("web", 3));
  await page.locator('[data-node][tabindex="0"]').press("End");
  await expect(playground.node("w-60")).toBeInViewport({ ratio: 1 });
  await expect(tray(page, "Pending")).toBeInViewport({ ratio: 1 });
  await playground.pod("default/lost-0").click();
  await expect(await playground.panel("Why")).toContainText("lost-0 stays Pending");
  await expect(playground.node("w-60")).toBeInViewport();
});

test.describe("on a phone, with reduced motion", () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, contextOptions: { reducedMotion: "reduce" } });

  test("six nodes fit, pods do not fly, and a tap pins a node", async ({ playground, page }) => {
    await openAtEnd(playground, SMALL);
    expect(await page.locator("[data-node] [data-pod]").count()).toBe(5);
    for (const node of await page.locator("[data-node]").all()) await expect(node).toBeInViewport({ ratio: 1 });
    await playground.node("w-6").getByText("w-6").tap();
    await expect(playground.card).toContainText("w-6");
  });
});
