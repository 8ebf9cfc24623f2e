// The rows that need a browser: the built site, served as the command serves it, in Chromium.

import { createWriteStream, readFileSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { build } from "vite";
import { findChromium } from "../scripts/find-browsers.ts";
import { serveFolder } from "../src/cli/commands/serve.ts";
import { clusterText, describeSize, LARGEST } from "./clusters.ts";
import { dumpJson, ownDeployment } from "./dump.ts";
import type { Bench } from "./measure.ts";
import { duration, median, type Row } from "./table.ts";

const SAMPLES = 21;
const PATIENCE_MS = 300_000;

interface ScriptRequest {
  path: string;
  time: number;
}

function describeSamples(seconds: number[]): string {
  return `${duration(median(seconds))}, at worst ${duration(Math.max(...seconds))}`;
}

/** Seconds from the `event` that `act` causes to the first frame in which what `selector` finds has changed. */
async function latency(page: Page, event: string, selector: string, act: () => Promise<void>): Promise<number> {
  const watch = await page.evaluateHandle(
    ({ event, selector }) => {
      const before = document.querySelectorAll(selector).length;
      const happened = new Promise<Event>((resolve) => addEventListener(event, resolve, { once: true, capture: true }));
      const seconds = happened.then(async ({ timeStamp }) => {
        do await new Promise(requestAnimationFrame);
        while (document.querySelectorAll(selector).length === before);
        return (performance.now() - timeStamp) / 1000;
      });
      return { seconds };
    },
    { event, selector },
  );
  await act();
  return watch.evaluate(({ seconds }) => seconds);
}

async function firstVisitRow(page: Page, url: string, site: string, requests: ScriptRequest[]): Promise<Row> {
  await page.goto(url, { waitUntil: "commit" });
  const firstPod = await page.waitForFunction(() => document.querySelector("[data-pod]") && Date.now());
  const drawnAt = Number(await firstPod.jsonValue());
  const paths = new Set(requests.filter(({ time }) => time <= drawnAt).map(({ path }) => path));
  const bytes = [...paths].reduce((sum, path) => sum + gzipSync(readFileSync(join(site, path))).length, 0);
  return ["Gzipped script before the grid plays", `${Math.round(bytes / 1000)} kB in ${paths.size} files`, "250 kB"];
}

async function knobRow(page: Page): Promise<Row> {
  await page.locator(".monaco-editor").first().waitFor();
  await page.getByRole("button", { name: "Go to the end" }).click();
  await page.getByRole("slider", { name: /replicas/ }).focus();
  const samples: number[] = [];
  for (let turn = 0; turn < SAMPLES; turn++) {
    await page.waitForTimeout(500);
    const press = (): Promise<void> => page.keyboard.press(turn % 2 ? "ArrowLeft" : "ArrowRight");
    samples.push(await latency(page, "keydown", "[data-pod]", press));
  }
  return ["From the replicas knob to the grid", describeSamples(samples), "two frames, 33 ms"];
}

async function longestTask(page: Page, url: string, file: string): Promise<number> {
  await page.goto("about:blank");
  await page.goto(url);
  await page.locator(".monaco-editor").first().waitFor();
  await page.getByRole("button", { name: "Open…" }).click();
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => {
      for (const task of list.getEntries()) durations.push(task.duration);
    }).observe({ type: "longtask" });
    return durations;
  });
  await page.locator("input[type=file]").setInputFiles(file);
  await page.locator("main[aria-busy=false] [data-zoom=heat]").waitFor();
  // An import opens on what needs attention. Beside Why, the last decision's explanation is drawn too.
  await page.getByRole("tab", { name: "Why" }).click();
  await page.getByRole("combobox", { name: "Shade nodes by" }).getByText("Score").waitFor({ state: "attached" });
  await page.waitForTimeout(1000);
  // The browser reports no task under 50 ms.
  return Math.max(50, ...(await tasks.jsonValue())) / 1000;
}

async function largeRunRow(page: Page, url: string, folder: string, repeats: number): Promise<Row> {
  // On disk, as a user's is. Playwright would decode a buffer on the page's main thread, in a long task of its own.
  const file = join(folder, "cluster.json");
  writeFileSync(file, clusterText(LARGEST));
  const samples: number[] = [];
  while (samples.length < repeats) samples.push(await longestTask(page, url, file));
  return [`Longest main-thread task while opening ${describeSize(LARGEST)}`, describeSamples(samples), "100 ms"];
}

async function hoverRow(page: Page): Promise<Row> {
  const card = "[role=tooltip]";
  const map = (await page.locator("[data-zoom=heat] path.base").first().boundingBox())!;
  const samples: number[] = [];
  for (let index = 0; index < SAMPLES; index++) {
    await page.mouse.move(0, 0);
    await page.locator(card).waitFor({ state: "detached" });
    const point = (): Promise<void> => page.mouse.move(map.x + 2 + index * 5, map.y + 2);
    samples.push(await latency(page, "pointermove", card, point));
  }
  return ["From hovering over one of those nodes to its card", describeSamples(samples), "100 ms"];
}

interface Visit {
  page: Page;
  url: string;
  site: string;
  requests: ScriptRequest[];
}

async function* inBrowser(folder: string, rows: (visit: Visit) => AsyncGenerator<Row>): AsyncGenerator<Row> {
  const site = join(folder, "site");
  await build({ logLevel: "error", build: { outDir: site } });
  const browser = await chromium.launch({ executablePath: findChromium() });
  const server = await serveFolder(site, 0);
  try {
    // Counted at the server, which also sees what the workers load.
    const requests: ScriptRequest[] = [];
    server.on("request", ({ url: path }) => path?.endsWith(".js") && requests.push({ path, time: Date.now() }));
    const { address, port } = server.address() as AddressInfo;
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: "block" });
    page.setDefaultTimeout(PATIENCE_MS);
    yield* rows({ page, url: `http://${address}:${port}/`, site, requests });
  } finally {
    await browser.close();
    server.close();
  }
}

export function pageRows({ folder, repeats }: Bench): AsyncGenerator<Row> {
  return inBrowser(folder, async function* ({ page, url, site, requests }) {
    yield await firstVisitRow(page, url, site, requests);
    yield await knobRow(page);
    yield await largeRunRow(page, url, folder, repeats);
    yield await hoverRow(page);
  });
}

async function secondsOf(work: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/** Opens a dump with one Deployment beside it, and gives the seconds until its run is shown. */
async function importSeconds({ page, url }: Visit, folder: string, nodes: number): Promise<number> {
  const [dump, own] = [join(folder, "imported.json"), join(folder, "web.json")];
  await pipeline(dumpJson(nodes), createWriteStream(dump));
  writeFileSync(own, ownDeployment());
  await page.goto("about:blank");
  await page.goto(url);
  await page.locator("main[aria-busy=false]").waitFor();
  await page.getByRole("button", { name: "Open…" }).click();
  return secondsOf(async () => {
    await page.locator("input[type=file]").setInputFiles([dump, own]);
    await page
      .getByRole("status", { name: "Outcome" })
      .getByText(`${nodes.toLocaleString("en")} nodes`)
      .waitFor();
  });
}

export function importRows({ folder }: Bench): AsyncGenerator<Row> {
  return inBrowser(folder, async function* (visit) {
    const { page } = visit;
    yield ["Opening the dump of 300 nodes in the page", duration(await importSeconds(visit, folder, 300)), ""];
    const safety = await secondsOf(async () => {
      await page.getByRole("tab", { name: /^Safety/ }).click();
      await page.getByRole("rowheader", { name: "web", exact: true }).waitFor();
    });
    yield ["From there to the user's own row in Safety", duration(safety), "2 s"];
    yield ["Opening a dump of 2,500 nodes", duration(await importSeconds(visit, folder, 2500)), ""];
  });
}
