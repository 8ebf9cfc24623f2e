// Sees to it that the browser tests have their browsers. Only Debian's root gets all three.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";
import { findChromium, findFirefox, findWebKitDriver } from "./find-browsers.ts";

function run(command: string): void {
  execSync(command, { stdio: "inherit", env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" } });
}

/** Ubuntu has apt too, but its browser packages only point to snaps. */
function canInstallDebianPackages(): boolean {
  if (process.getuid?.() !== 0 || !existsSync("/usr/bin/apt-get")) return false;
  run("apt-get update -qq");
  return /^Version:/m.test(execSync("apt-cache show chromium || true", { encoding: "utf8" }));
}

const missing = [
  !findChromium() && "chromium",
  !findFirefox() && "firefox-esr xvfb",
  !findWebKitDriver() && "webkit2gtk-driver xvfb",
].filter(Boolean);

if (missing.length > 0 && canInstallDebianPackages())
  run(`apt-get install -y -qq --no-install-recommends ${missing.join(" ")} fonts-liberation`);
else if (!findChromium()) run("npx playwright install chromium");
