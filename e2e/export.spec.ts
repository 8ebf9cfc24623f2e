import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "./playground.ts";
import { deployment, pool, QUORUM, scenario, settings } from "./scenarios.ts";

async function exported(page: Page, item: RegExp): Promise<{ name: string; buffer: Buffer }> {
  await page.getByRole("button", { name: "Export" }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: item }).click(),
  ]);
  return { name: download.suggestedFilename(), buffer: await readFile(await download.path()) };
}

test("each export holds what it says", async ({ playground, page }) => {
  const text = scenario(QUORUM, settings('title: "<b>Quorum</b>"'));
  await playground.open(text);

  const file = await exported(page, /^Scenario file/);
  expect([file.name, String(file.buffer)]).toEqual(["b-quorum-b.yaml", text]);

  const manifests = String((await exported(page, /^Manifests/)).buffer);
  expect(manifests).toContain("kind: Deployment");
  expect(manifests).not.toContain("NodePool");

  const verdict = String((await exported(page, /^Verdict/)).buffer);
  expect(verdict).toContain("**\\<b\\>Quorum\\</b\\>**");
  expect(verdict).toContain("| db (new) | 2/3 |");
  expect(verdict).not.toContain("http");

  expect(String((await exported(page, /SVG/)).buffer)).toMatch(/<svg[\s\S]*n-2/);
  expect(String((await exported(page, /PNG/)).buffer.subarray(1, 4))).toBe("PNG");
});

test("a scenario file brings its imported cluster back", async ({ playground, page }) => {
  const node = {
    apiVersion: "v1",
    kind: "Node",
    metadata: { name: "imported" },
    status: { allocatable: { cpu: "4", memory: "8Gi", pods: "10" } },
  };
  const saved = {
    affinityPlayground: 1,
    text: deployment("web", 2),
    dump: JSON.stringify({ apiVersion: "v1", kind: "List", items: [node] }),
  };
  const openFile = async (file: { name: string; buffer: Buffer }): Promise<void> => {
    await playground.open(QUORUM);
    await expect(playground.node("imported")).toHaveCount(0);
    await page.getByRole("button", { name: /^Open/ }).click();
    await page.locator("input[type=file]").setInputFiles({ ...file, mimeType: "application/json" });
    await expect(playground.node("imported").locator("[data-pod]")).toHaveCount(2);
  };
  await openFile({ name: "web.playground.json", buffer: Buffer.from(JSON.stringify(saved)) });
  const file = await exported(page, /^Scenario file/);
  expect(JSON.parse(String(file.buffer))).toMatchObject(saved);
  await openFile(file);
});

test("a link with replaced names keeps the placement and none of the names", async ({ playground, page }) => {
  await playground.open(scenario(deployment("payroll", 4), pool(3)));
  const podsByNode = (): Promise<number[]> =>
    page.locator("[data-node]").evaluateAll((nodes) => nodes.map((node) => node.querySelectorAll("[data-pod]").length));
  await expect(page.locator("[data-node] [data-pod]")).toHaveCount(4);
  const before = await podsByNode();
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByRole("checkbox", { name: /^Replace names/ }).check();
  await expect(page.getByText("Link with new names copied.")).toBeVisible();
  await page.keyboard.press("Escape");

  await page.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(page.getByRole("main")).not.toContainText("payroll");
  await expect.poll(podsByNode).toEqual(before);
});
