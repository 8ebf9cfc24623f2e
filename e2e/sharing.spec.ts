import { randomBytes } from "node:crypto";
import type { Page } from "@playwright/test";
import { expect, Playground, test } from "./playground.ts";
import { scenario, settings, web } from "./scenarios.ts";

async function recents(page: Page): Promise<string[]> {
  await page.getByRole("button", { name: "More" }).click();
  await page.getByRole("menuitem", { name: /^Recent/ }).click();
  await expect(page.getByRole("dialog").getByRole("listitem").first()).toBeVisible();
  const rows = await page.getByRole("dialog").getByRole("listitem").allInnerTexts();
  await page.keyboard.press("Escape");
  return rows;
}

function titled(title: string, replicas: number): string {
  return scenario(web(replicas), settings(`title: ${title}`));
}

test("a link reopens the same placement at the same decision", async ({ playground, page, browser }) => {
  await playground.open(web(5));
  await page.getByRole("button", { name: "Step back" }).click();
  await expect(playground.caption).toContainText("decision 4 of 5");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByText("Link copied.")).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toMatch(/\/playground\/#v1\.[\w-]+$/);
  await expect(page).toHaveURL(link);

  const friend = new Playground(await browser.newPage());
  await friend.page.goto(link);
  await expect(friend.caption).toHaveText((await playground.caption.textContent()) ?? "");
  await expect(friend.page.locator("[data-node] [data-pod]")).toHaveCount(4);
  await friend.page.close();
});

test("the draft survives a reload, a link, a damaged link and a newer one", async ({ playground, page }) => {
  await playground.open();
  await playground.replaceText(titled("Mine", 7));
  await expect(playground.headline).toContainText("7 placed");
  await page.reload();
  await expect(playground.headline).toContainText("7 placed");

  await playground.open(web(2));
  await expect(playground.headline).toContainText("2 placed");
  await expect(page.getByText("Your draft is kept")).toBeVisible();
  await page.goto("./#v1.eJyrVipJ");
  await expect(page.getByRole("alert").filter({ hasText: "This link is damaged" })).toBeVisible();
  await expect(playground.headline).toContainText("7 placed");
  await page.goto("./#v2.eJyrVipJ");
  await expect(page.getByRole("alert").filter({ hasText: "newer release" })).toBeVisible();
  await playground.open();
  await expect(playground.headline).toContainText("7 placed");
});

test("a tab never writes over another's draft, and goes on in its own after a reload", async ({
  playground,
  page,
  context,
}) => {
  await playground.open();
  await playground.replaceText(titled("First", 1));
  await expect(page).toHaveURL(/#v1\./);
  const other = new Playground(await context.newPage());
  await other.open();
  await expect(other.page).toHaveTitle(/^First/);
  await other.replaceText(titled("Second", 2));
  await expect(other.page).toHaveTitle(/^Second/);

  await page.bringToFront();
  await page.reload();
  await expect(page).toHaveTitle(/^First/);
  await playground.replaceText(titled("Third", 3));
  await expect.poll(() => recents(page)).toEqual([expect.stringMatching(/^Third/), expect.stringMatching(/^Second/)]);
});

test("full storage is reported", async ({ playground, page }) => {
  await page.addInitScript(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("Full", "QuotaExceededError");
    };
  });
  await playground.open(web(1));
  await playground.replaceText(web(2));
  await expect(page.getByText("Your changes are not being saved")).toBeVisible();
  await expect(page.getByText("Not saved")).toBeVisible();
});

test("too much text stays out of the address, and Share says why", async ({ playground, page }) => {
  const share = async (words: RegExp): Promise<void> => {
    await page.getByRole("button", { name: "Share" }).click();
    await expect(page.getByRole("dialog")).toContainText(words);
    await page.keyboard.press("Escape");
  };
  const padded = (replicas: number, bytes: number): string =>
    web(replicas) +
    randomBytes(bytes)
      .toString("base64")
      .replace(/.{1,2000}/g, "# $&\n");
  await playground.open(web(1));
  await expect(page).toHaveURL(/#v1\./);
  await playground.replaceText(padded(3, 3000));
  await expect(page).toHaveURL(/#v1\./);
  await share(/too long for some chat tools/);

  await playground.replaceText(padded(4, 60_000));
  await expect(page).toHaveURL(/playground\/$/);
  await share(/too large for a link/);
  await page.reload();
  await expect(playground.headline).toContainText("4 placed");
});

test("an embed shows the chosen panels and knobs, and hands its state to the playground", async ({
  playground,
  page,
}) => {
  await playground.open(web(3));
  await page.getByRole("button", { name: "Share" }).click();
  await page.getByText("Embed in a page").click();
  await page.getByRole("checkbox", { name: "Why" }).uncheck();
  await page.getByRole("button", { name: "Choose none" }).click();
  await page.getByRole("checkbox", { name: /replicas/ }).check();
  const code = await page.getByRole("textbox", { name: "Embed code" }).inputValue();

  await page.route("**/article.html", (route) => route.fulfill({ contentType: "text/html", body: code }));
  await page.goto("/article.html");
  const frame = page.frameLocator("iframe");
  const knobs = frame.getByRole("region", { name: "Knobs" }).getByRole("slider");
  await expect(knobs).toHaveCount(1);
  await expect(frame.getByRole("region", { name: "Why" })).toHaveCount(0);
  const open = frame.getByRole("link", { name: "Open in playground" });
  await knobs.press("ArrowRight");
  await expect(frame.getByRole("status", { name: "Outcome" })).toContainText("4 placed");
  const [opened] = await Promise.all([page.context().waitForEvent("page"), open.click()]);
  await expect(new Playground(opened).headline).toContainText("4 placed");
  await expect(opened.getByRole("button", { name: "Share" })).toBeVisible();
});
