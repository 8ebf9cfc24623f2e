import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/find-browsers.ts";

const port = Number(process.env.PORT ?? 4173);

export default defineConfig({
  testDir: "e2e",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
  // A test that passes only the second time is still reported, as flaky.
  retries: 1,
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  use: {
    // A sub-path, as on most static hosts.
    baseURL: `http://127.0.0.1:${port}/playground/`,
    viewport: { width: 1280, height: 720 },
    launchOptions: { executablePath: findChromium() },
    permissions: ["clipboard-read", "clipboard-write"],
    serviceWorkers: "block",
    screenshot: "only-on-failure",
  },
  webServer: {
    command: `vite build --logLevel warn && vite preview --base /playground/ --host 127.0.0.1 --port ${port} --strictPort`,
    port,
    timeout: 300_000,
  },
});
