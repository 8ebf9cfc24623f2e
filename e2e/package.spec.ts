// The package as a stranger gets it: packed, then installed outside the checkout.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "./playground.ts";

const POD = "{ apiVersion: v1, kind: Pod, metadata: { name: web }, spec: { containers: [{ name: a, image: a }] } }";
const PROGRAM = `import { type Run, simulate } from "affinity-playground";
const run: Run = simulate(${JSON.stringify(POD)});
// @ts-expect-error: types that had decayed to any would let this pass.
run.decisions[0].pod satisfies number;
console.log(run.decisions[0].pod);
`;

let project = "";
const inProject = (command: string, input?: string): string =>
  execSync(command, { cwd: project, encoding: "utf8", input, stdio: "pipe" });

test.beforeAll(() => {
  test.setTimeout(300_000);
  project = mkdtempSync(join(tmpdir(), "package-"));
  execSync(`npm pack --pack-destination "${project}"`, { stdio: "pipe" });
  const [tarball] = readdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  // Offline, so that a runtime dependency could not be fetched.
  inProject(`npm install --offline --no-audit --cache cache ./${tarball}`);
});

test.afterAll(() => rmSync(project, { recursive: true }));

test("the command runs a scenario", () => {
  expect(inProject("npx --no affinity-playground run -", POD)).toContain("1 placed, 0 pending.");
});

test("the command serves the page", async ({ playground }) => {
  const main = join(project, "node_modules/affinity-playground/dist/cli/main.js");
  const server = spawn(process.execPath, [main, "--port", "0"]);
  try {
    const [url] = String(await once(server.stdout, "data")).match(/http:\S+/) ?? [""];
    await playground.page.goto(`${url}#yaml=${encodeURIComponent(POD)}`);
    await expect(playground.pod("default/web")).toBeVisible();
  } finally {
    server.kill();
  }
});

test("the library imports with its types", () => {
  writeFileSync(join(project, "program.ts"), PROGRAM);
  inProject("tsc --strict --module nodenext program.ts");
  expect(inProject("node program.js")).toBe("default/web\n");
});
