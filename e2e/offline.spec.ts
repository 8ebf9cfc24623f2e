import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import sirv from "sirv";
import { expect, test } from "./playground.ts";

test.use({ serviceWorkers: "allow" });

function rewrite(path: string, from: RegExp, to: string): void {
  writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
}

test("after one visit the page picks up a new release, and works with its server gone", async ({
  playground,
  page,
}, info) => {
  const site = info.outputPath("site");
  cpSync("dist/site", site, { recursive: true });
  const server = createServer(sirv(site, { dev: true }));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  try {
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller?.state), { timeout: 60_000 })
      .toBe("activated");

    rewrite(join(site, "index.html"), /<body>/, '<body data-release="next">');
    rewrite(join(site, "sw.js"), /(?<=url:"index\.html",revision:")\w+/, "next");
    await page.reload();
    await page.getByRole("button", { name: "Reload" }).click();
    await expect(page.locator("body")).toHaveAttribute("data-release", "next");
  } finally {
    server.close();
    server.closeAllConnections();
  }

  await page.reload();
  await expect(playground.headline).toContainText("12 placed");
  await expect(playground.editor).toContainText("weight: 100");
});
