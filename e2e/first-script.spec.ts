import { gzipSync } from "node:zlib";
import type { Route } from "@playwright/test";
import { runnerImport } from "vite";
import { withoutUnquotedDescriptions } from "../scripts/unquoted-descriptions.ts";
import { SCHEMAS } from "../src/manifest/schema/kinds.ts";
import type { Schema } from "../src/manifest/schema/schema.ts";
import { expect, test } from "./playground.ts";
import { web } from "./scenarios.ts";

const REST = "**/assets/rest-*.js";

const FIRST = /\/(old-browser|(index|engine\.worker|shared|rolldown-runtime)-[\w-]+)\.js$/;

test("the first visit plays on 250 kB of script, without the rest of the engine", async ({ playground, context }) => {
  const sizes = new Map<string, number>();
  await context.route("**/*.js", async (route) => {
    const url = route.request().url();
    if (!FIRST.test(url)) return route.abort();
    const response = await route.fetch();
    sizes.set(url, gzipSync(await response.body()).length);
    await route.fulfill({ response });
  });
  await playground.open();
  await expect(playground.pod("default/b")).toBeVisible();
  await expect(playground.headline).not.toContainText("failed");
  expect([...sizes.keys()].join()).toContain("/shared-");
  expect([...sizes.values()].reduce((sum, size) => sum + size)).toBeLessThanOrEqual(250_000);
});

test("a scenario that needs the rest has no answer until that is fetched", async ({ playground, context }) => {
  const text = web(2).replace("kind: Deployment", "kind: StatefulSet");
  await context.route(REST, (route) => route.abort());
  await playground.open(text);
  await expect(playground.headline).toContainText("The run failed");
  await playground.focusEditor();

  await context.setOffline(true);
  await context.unroute(REST);
  await context.setOffline(false);
  await playground.replaceText(`${text}\n`);
  await expect(playground.pod("default/web-1")).toBeVisible();
});

test("the dividers arrive after the grid plays, and move and remount nothing", async ({ playground, page }) => {
  const held = new Promise<Route>((resolve) => void page.route("**/assets/Dividers-*.js", resolve));
  await playground.open();
  const stage = page.getByRole("region", { name: "Placement" });
  const [node, box] = [await playground.node("node-1").elementHandle(), await stage.boundingBox()];
  await (await held).continue();
  await expect(page.getByRole("separator", { name: /^Resize/ })).toHaveCount(3);
  expect(await stage.boundingBox()).toEqual(box);
  expect(await node?.evaluate((element) => element.isConnected)).toBe(true);
});

test("the panes follow their dividers, and a drag to the edge folds the editor", async ({ playground, page }) => {
  await playground.open();
  const stage = page.getByRole("region", { name: "Placement" });
  const left = async (): Promise<number> => Math.round((await stage.boundingBox())!.x);
  async function dragTo(x: number): Promise<void> {
    await page.getByRole("separator", { name: "Resize the editor and the grid" }).hover();
    await page.mouse.down();
    await page.mouse.move(x, 300, { steps: 4 });
    await page.mouse.up();
  }
  const first = await left();
  await dragTo(700);
  expect(Math.abs((await left()) - 700)).toBeLessThan(3);
  await dragTo(10);
  await page.getByRole("button", { name: "Unfold the editor" }).click();
  await expect.poll(left).toBe(first);

  const { height } = (await stage.boundingBox())!;
  await page.getByRole("separator", { name: "Resize the grid and the answers" }).press("ArrowDown");
  await expect.poll(async () => (await stage.boundingBox())!.height).toBeGreaterThan(height);
});

/** All that the engine can read of schemas: their data, and the descriptions of required fields. */
function asRead(schemas: object): string {
  return JSON.stringify(schemas, (key, value: Schema) => {
    if (key === "description") return undefined;
    if (value instanceof Map || value instanceof Set) return [...value];
    if (value?.type !== "struct") return value;
    return { ...value, quoted: value.required.map((name) => value.fields.get(name)?.description) };
  });
}

test("the worker's schemas lack nothing but descriptions that it never quotes", async () => {
  const { module } = await runnerImport<{ SCHEMAS: typeof SCHEMAS }>("./src/manifest/schema/kinds.ts", {
    plugins: [withoutUnquotedDescriptions()],
  });
  expect(module.SCHEMAS.Node.description).toBe("");
  expect(asRead(module.SCHEMAS) === asRead(SCHEMAS)).toBe(true);
});
