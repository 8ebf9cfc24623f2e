import AxeBuilder from "@axe-core/playwright";
import type { Page } from "@playwright/test";
import { readLink } from "../src/store/session/link.ts";
import { expect, test } from "./playground.ts";

const PASSWORD = "made-up-password";
const MARKUP = '<img src="x" id="injected">';

const meta = (name: string, more = {}): object => ({
  name,
  resourceVersion: "7",
  annotations: { note: PASSWORD },
  ...more,
});
const podSpec = (cpu: string): object => ({
  containers: [
    {
      name: "app",
      image: "app:1",
      args: [PASSWORD],
      env: [{ name: "P", value: PASSWORD }],
      resources: { requests: { cpu } },
    },
  ],
});

function clusterWith(message: string, owner = { kind: "ReplicaSet", name: "cache" }): string {
  const labels = { app: "web" };
  const items = [
    { kind: "Node", metadata: meta("worker"), status: { allocatable: { cpu: "2", memory: "4Gi", pods: "110" } } },
    { kind: "Secret", metadata: meta("db"), stringData: { password: PASSWORD } },
    { kind: "ConfigMap", metadata: meta("settings"), data: { password: PASSWORD } },
    {
      kind: "Pod",
      metadata: meta("cache-1", { ownerReferences: [{ ...owner, controller: true }] }),
      spec: { ...podSpec("1"), nodeName: "worker" },
    },
    {
      kind: "Pod",
      metadata: meta("huge"),
      spec: podSpec("8"),
      status: {
        phase: "Pending",
        conditions: [{ type: "PodScheduled", status: "False", reason: "Unschedulable", message }],
      },
    },
    {
      apiVersion: "apps/v1",
      kind: "Deployment",
      metadata: meta("web"),
      spec: {
        replicas: 1,
        selector: { matchLabels: labels },
        template: { metadata: { labels }, spec: podSpec("100m") },
      },
    },
  ];
  return JSON.stringify(
    { apiVersion: "v1", kind: "List", items: items.map((item) => ({ apiVersion: "v1", ...item })) },
    null,
    2,
  );
}

const CLUSTER = clusterWith("0/1 nodes are available: 1 Insufficient cpu.");

async function choose(page: Page, buffer: Buffer): Promise<void> {
  await page.getByRole("button", { name: "Open…" }).click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Choose files…" }).click();
  await (await chooser).setFiles({ name: "cluster.json", mimeType: "application/json", buffer });
}

async function everythingStored(page: Page): Promise<string> {
  return JSON.stringify([
    await page.context().storageState({ indexedDB: true }),
    await page.evaluate(() => [{ ...sessionStorage }, history.state]),
  ]);
}

test("an imported password reaches neither the link nor storage", async ({ playground, page }) => {
  await playground.open();
  // As PowerShell saves it.
  await choose(page, Buffer.from(`\uFEFF${CLUSTER}`, "utf16le"));
  const bar = page.getByRole("region", { name: "Imported cluster" });
  await expect(bar).toContainText("1 node, 2 pods");
  await expect(bar).toContainText("We agree with your scheduler");

  await bar.getByRole("button", { name: "Edit…" }).click();
  const object = page.getByRole("button", { name: "Deployment default/web" });
  await expect(object).toBeVisible();
  expect((await new AxeBuilder({ page }).include("[role=dialog]").analyze()).violations).toEqual([]);
  await object.click();

  const linked = async (): Promise<string> => JSON.stringify((await readLink(new URL(page.url()).hash)) ?? "");
  await expect.poll(linked).toMatch(/kind: Deployment.*worker/);
  await expect.poll(() => everythingStored(page)).toMatch(/kind: Deployment/);
  expect(await everythingStored(page)).toContain("worker");
  expect((await linked()) + (await everythingStored(page))).not.toContain(PASSWORD);
});

test("a second import can be undone, and the two schedulers' messages stand side by side", async ({
  playground,
  page,
}) => {
  await playground.open();
  await choose(page, Buffer.from(CLUSTER));
  const bar = page.getByRole("region", { name: "Imported cluster" });
  await expect(bar).toContainText("We agree");
  await choose(page, Buffer.from(clusterWith("0/9 nodes are available: 9 Insufficient memory.")));
  await expect(bar).not.toContainText("We agree");
  await page.getByRole("button", { name: "Undo", exact: true }).last().click();
  await expect(bar).toContainText("We agree");

  await bar.getByRole("button", { name: "See both" }).click();
  await expect(page.getByRole("dialog")).toContainText("1 Insufficient cpu");
  expect((await new AxeBuilder({ page }).include("[role=dialog]").analyze()).violations).toEqual([]);
});

test("a pasted dump goes under the workload, not into the editor", async ({ playground, page }) => {
  await playground.open("tolerations: [operator: Exists]\n");
  await playground.replaceText(CLUSTER);
  await expect(playground.node("worker")).toBeVisible();
  await expect(playground.pod("default/app-0")).toBeVisible();
  await expect(playground.editor).not.toContainText("List");

  await page.getByRole("button", { name: "Remove the imported cluster" }).click();
  await expect(playground.node("node-1")).toBeVisible();
});

test("a dropped file that is cut short is refused, and the scenario stays", async ({ playground, page }) => {
  await playground.open("tolerations: [operator: Exists]\n");
  await expect(page.getByRole("button", { name: "Open…" })).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    (text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "cut.json"));
      return transfer;
    },
    CLUSTER.slice(0, 900),
  );
  await page.getByRole("main").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText(/Nothing was opened\. cut\.json, line \d+/)).toBeVisible();
  await expect(playground.pod("default/app-0")).toBeVisible();
});

test("markup in names, labels and titles shows as text", async ({ playground, page }) => {
  const scenario = `apiVersion: affinity-playground/v1\nkind: Scenario\nspec: { title: '${MARKUP}' }\n`;
  await playground.open(
    `${scenario}---\ncontainers: [{ name: app }]\nnodeSelector: { app: '${MARKUP}' }\n'${MARKUP}': 1\n`,
  );
  await expect(await playground.panel("Problems")).toContainText(`There is no field ${MARKUP}`);

  await playground.replaceText(scenario);
  await choose(
    page,
    Buffer.from(clusterWith(`0/1 nodes are available: 1 ${MARKUP}.`, { kind: "ReplicaSet", name: MARKUP })),
  );
  await expect(page).toHaveTitle(new RegExp(MARKUP));
  await expect(page.getByRole("main")).toContainText(MARKUP);
  await playground.node("worker").hover();
  await expect(playground.card).toBeVisible();
  await page.getByRole("button", { name: "See both" }).click();
  await expect(page.getByRole("dialog")).toContainText(MARKUP);
  await expect(page.locator("#injected")).toHaveCount(0);
});

test("a paste outside the editor opens manifests, and nothing else", async ({ playground, page }) => {
  const paste = async (text: string): Promise<void> => {
    await page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await page.keyboard.press("ControlOrMeta+v");
  };
  await playground.open();
  await playground.editor.click();
  await playground.panel("Problems");
  await paste("https://example.com/a");
  await paste("nodeSelector: { disk: ssd }\n");
  await expect(playground.headline).toContainText("3 p");
  await expect(playground.editor).not.toContainText("Deployment");
  await page.goBack();
  await expect(playground.headline).toContainText("12 placed");
});
