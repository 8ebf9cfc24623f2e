// Sees to it that the browser tests have a browser.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium } from "./find-chromium.ts";

function run(command: string): void {
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

/** Ubuntu has apt too, but its package of that name only points to a snap. */
function canInstallDebianPackage(): boolean {
  if (process.getuid?.() !== 0 || !existsSync("/usr/bin/apt-get")) return false;
  run("apt-get update -qq");
  return /^Version:/m.test(execSync("apt-cache show chromium || true", { encoding: "utf8" }));
}

if (!findChromium()) {
  const command = canInstallDebianPackage()
    ? "apt-get install -y -qq --no-install-recommends chromium fonts-liberation"
    : "npx playwright install chromium";
  run(command);
}
