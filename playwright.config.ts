import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const port = Number(process.env.PORT ?? 4173);

/** Undefined leaves the choice to Playwright, which uses the Chromium that it installs. */
function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM_PATH ?? candidates.find((path) => existsSync(path));
}

export default defineConfig({
  testDir: "e2e",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  workers: 1,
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
