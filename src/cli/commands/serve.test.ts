import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { serveFolder } from "./serve.ts";

const root = mkdtempSync(join(tmpdir(), "serve-"));
const site = join(root, "site");
mkdirSync(site);
writeFileSync(join(site, "index.html"), "<h1>Page</h1>");
writeFileSync(join(site, "worker.js"), "export {};");
writeFileSync(join(root, "outside.txt"), "not part of the site");
const server = await serveFolder(site, 0);
const { address, port } = server.address() as AddressInfo;
const get = (path: string): Promise<Response> => fetch(`http://${address}:${port}${path}`);

afterAll(() => {
  server.close();
  rmSync(root, { recursive: true });
});

test("serves the page and its scripts on loopback", async () => {
  expect(address).toBe("127.0.0.1");
  expect(await (await get("/")).text()).toBe("<h1>Page</h1>");
  expect((await get("/worker.js")).headers.get("content-type")).toMatch(/^text\/javascript/);
});

test.each(["/", "/worker.js"])("%s comes with the policy, which a worker cannot take from the page", async (path) => {
  expect((await get(path)).headers.get("content-security-policy")).toMatch(
    /^default-src 'none';.* connect-src 'self';/,
  );
});

test.each(["/missing.js", "/..%2foutside.txt", "/%E0%A4%A"])("%s is not found", async (path) => {
  expect((await get(path)).status).toBe(404);
});

test("says what to do when the port is taken or the page is not built", async () => {
  await expect(serveFolder(site, port)).rejects.toThrow(`port ${port} is in use. Choose another with --port.`);
  await expect(serveFolder(root, 0)).rejects.toThrow("Run npm run build.");
});
