import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** Undefined leaves the choice to Playwright, which uses the Chromium that it installs. */
export function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  return process.env.CHROMIUM_PATH || candidates.find((path) => existsSync(path));
}
