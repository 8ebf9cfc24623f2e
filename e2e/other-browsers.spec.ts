// The main job, in the browsers that the other tests do not run in.
import { writeFile } from "node:fs/promises";
import { test as base, expect } from "@playwright/test";
import { findFirefox, findWebKitDriver } from "../scripts/find-browsers.ts";
import { type Browser, type Defer, startFirefox, startWebKit } from "./other-browsers.ts";
import { web } from "./scenarios.ts";

const HEADLINE = '[aria-label="Outcome"]';
const REPLICAS = '[role="slider"][aria-label="web: replicas"]';

function userOf(browser: Browser) {
  const element = (selector: string): string => `document.querySelector(${JSON.stringify(selector)})`;
  const textOf = (selector: string): Promise<string> => browser.valueOf(`${element(selector)}?.textContent ?? ""`);

  async function point(selector: string): Promise<{ x: number; y: number }> {
    await expect
      .poll(() => browser.valueOf(`${element(selector)}?.getBoundingClientRect().width ?? 0`))
      .toBeGreaterThan(0);
    const { x, y, width, height } = await browser.valueOf<DOMRect>(
      `${element(selector)}.getBoundingClientRect().toJSON()`,
    );
    const middle = { x: x + width / 2, y: y + height / 2 };
    await browser.moveTo(middle.x, middle.y);
    return middle;
  }

  async function click(selector: string): Promise<void> {
    await point(selector);
    await browser.press(true);
    await browser.press(false);
  }

  /** Presses keys in a text box laid over the page, to copy from it or paste into it, and gives what it then holds. */
  async function inScratchBox(text: string, keys: ("a" | "c" | "v")[]): Promise<string> {
    const box = { id: "scratch", value: text, style: "position:fixed;inset:0;width:100%;height:100%;z-index:9999" };
    await browser.valueOf(
      `void document.body.append(Object.assign(document.createElement("textarea"), ${JSON.stringify(box)}))`,
    );
    const value = (): Promise<string> => browser.valueOf(`${element("#scratch")}.value`);
    // A dialog that has just closed hands the focus back a moment later.
    await expect(async () => {
      await click("#scratch");
      for (const key of keys) await browser.withControl(key);
      await expect.poll(value, { timeout: 3000 }).not.toBe("");
    }).toPass({ timeout: 30_000 });
    const left = await value();
    await browser.valueOf(`void ${element("#scratch")}.remove()`);
    return left;
  }

  return {
    point,
    click,
    textOf,
    sees: (selector: string, text: string | RegExp) =>
      expect.poll(() => textOf(selector), { timeout: 60_000 }).toMatch(text),
    copy: (text: string) => inScratchBox(text, ["a", "c"]),
    clipboard: () => inScratchBox("", ["v"]),
  };
}

async function mainJob(browser: Browser, address: string): Promise<void> {
  const user = userOf(browser);
  await browser.goto(address);
  await user.sees(HEADLINE, "12 placed, 0 pending.");
  await user.sees(".monaco-editor", "Deployment");
  expect(await user.textOf("#old-browser")).toBe("");

  await test.step("paste", async () => {
    await user.copy(web(4));
    await user.click(".monaco-editor");
    await browser.withControl("a");
    await browser.withControl("v");
    await user.sees(HEADLINE, "4 placed, 0 pending.");
  });

  await test.step("hover", async () => {
    await user.point('[data-node="n-2"]');
    await user.sees(".card", /n-2 · \d{3} points/);
  });

  await test.step("turn a knob", async () => {
    const { x, y } = await user.point(REPLICAS);
    await browser.press(true);
    await browser.moveTo(x + 20, y);
    await browser.moveTo(x + 400, y);
    await browser.press(false);
    await user.sees(HEADLINE, "10 placed, 0 pending.");
    await user.sees(".monaco-editor", /replicas:\s10/);
  });

  const link = await test.step("share", async () => {
    await user.click(".header-share");
    await user.sees("body", "Link copied.");
    await user.sees('[role="dialog"]', "Copy");
    await user.click(".dialog-close");
    await expect.poll(() => user.textOf('[role="dialog"]')).toBe("");
    return user.clipboard();
  });
  expect(await user.textOf('.toast[role="alert"]')).toBe("");
  expect(link).toContain(`${address}#v1.`);

  await test.step("reload", async () => {
    await browser.reload();
    await user.sees(HEADLINE, "10 placed, 0 pending.");
  });

  await test.step("open the link", async () => {
    await browser.goto(`${address}#yaml=${encodeURIComponent(web(1))}`);
    await user.sees(HEADLINE, "1 placed");
    await browser.goto(link);
    await user.sees(HEADLINE, "10 placed, 0 pending.");
  });
}

/** Stops what was started, the last first, even after a time-out. */
const test = base.extend<{ defer: Defer }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  defer: async ({}, use) => {
    const stops: (() => unknown)[] = [];
    await use((stop) => stops.unshift(stop));
    for (const stop of stops) await stop();
  },
});

const BROWSERS = [
  { name: "Firefox", path: findFirefox(), start: startFirefox },
  { name: "WebKit", path: findWebKitDriver(), start: startWebKit },
];

for (const { name, path, start } of BROWSERS) {
  test(`${name}: paste, hover, turn a knob, share and reload`, async ({ baseURL, defer }) => {
    test.skip(!path && !process.env.CI, `${name} or Xvfb is not installed. In CI that is a failure.`);
    test.slow();
    if (!path) throw new Error(`${name} or Xvfb is not installed.`);
    const browser = await start(path, defer);
    await mainJob(browser, baseURL!).catch(async (error: unknown) => {
      await writeFile(test.info().outputPath("failure.png"), await browser.screenshot());
      throw error;
    });
  });
}
