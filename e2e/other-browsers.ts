// Firefox and WebKit as Debian ships them, behind the few verbs that a user has. Playwright drives only its own builds
// of them, so Firefox goes through Puppeteer's WebDriver BiDi, and WebKit through classic WebDriver.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect } from "@playwright/test";
import { type KeyInput, launch } from "puppeteer-core";
import { Builder, By, Key, Origin } from "selenium-webdriver";
import { findFreePort } from "selenium-webdriver/net/portprober.js";

const SIZE = { width: 1280, height: 800 };

export interface Browser {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** Of a JavaScript expression. */
  valueOf<Value>(expression: string): Promise<Value>;
  moveTo(x: number, y: number): Promise<unknown>;
  press(down: boolean): Promise<unknown>;
  withControl(key: KeyInput): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
}

/** Takes what must be done after the test, however it ends. */
export type Defer = (stop: () => unknown) => void;

/** Resolves to an environment that uses it. WebKitGTK has no headless mode, and Firefox's has no real clipboard. */
async function startScreen(defer: Defer): Promise<NodeJS.ProcessEnv> {
  const screen = spawn("Xvfb", ["-displayfd", "1", "-screen", "0", "1400x1000x24"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  defer(() => screen.kill());
  const [display] = await once(screen.stdout, "data");
  return { ...process.env, DISPLAY: `:${String(display).trim()}`, GDK_BACKEND: "x11" };
}

export async function startFirefox(executablePath: string, defer: Defer): Promise<Browser> {
  const env = await startScreen(defer);
  const browser = await launch({
    browser: "firefox",
    executablePath,
    env,
    headless: false,
    defaultViewport: SIZE,
    timeout: 0,
  });
  defer(() => browser.close());
  const page = (await browser.pages())[0]!;
  page.setDefaultTimeout(0);
  return {
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    valueOf: (expression) => page.evaluate(expression) as Promise<never>,
    moveTo: (x, y) => page.mouse.move(x, y, { steps: 3 }),
    press: (down) => (down ? page.mouse.down() : page.mouse.up()),
    async withControl(key) {
      await page.keyboard.down("Control");
      await page.keyboard.press(key);
      await page.keyboard.up("Control");
    },
    screenshot: () => page.screenshot(),
  };
}

export async function startWebKit(driverPath: string, defer: Defer): Promise<Browser> {
  const env = { ...(await startScreen(defer)), WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const port = await findFreePort("127.0.0.1");
  const service = spawn(driverPath, [`--port=${port}`, "--host=127.0.0.1"], { env, stdio: "ignore" });
  defer(() => service.kill());
  const server = `http://127.0.0.1:${port}`;
  await expect(() => fetch(`${server}/status`)).toPass();
  const driver = await new Builder().usingServer(server).withCapabilities({ browserName: "MiniBrowser" }).build();
  await driver.manage().window().setRect(SIZE);
  const mouse = () => driver.actions({ async: true });
  return {
    goto: (url) => driver.get(url),
    reload: () => driver.navigate().refresh(),
    valueOf: (expression) => driver.executeScript(`return ${expression}`),
    moveTo: (x, y) =>
      mouse()
        .move({ x: Math.round(x), y: Math.round(y), origin: Origin.VIEWPORT })
        .perform(),
    press: (down) => (down ? mouse().press() : mouse().release()).perform(),
    withControl: (key) => driver.actions().keyDown(Key.CONTROL).sendKeys(key).keyUp(Key.CONTROL).perform(),
    screenshot: async () => Buffer.from(await driver.findElement(By.css("html")).takeScreenshot(), "base64"),
  };
}
