import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** Undefined leaves the choice to Playwright, which uses the Chromium that it installs. */
export function findChromium(): string | undefined {
  return process.env.CHROMIUM_PATH || onPath("chromium", "chromium-browser", "google-chrome");
}

/** These two run on a virtual screen, so without one they count as missing. */
export function findFirefox(): string | undefined {
  return onPath("Xvfb") && (process.env.FIREFOX_PATH || onPath("firefox-esr", "firefox"));
}

export function findWebKitDriver(): string | undefined {
  return onPath("Xvfb") && onPath("WebKitWebDriver");
}
