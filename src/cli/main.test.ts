// The command as a shell meets it: a real process, real files and real pipes.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { build } from "vite";
import { afterAll, beforeAll, expect, test } from "vitest";
import { simulate } from "../api/index.ts";
import { writeScenarioFile } from "../scenario/file.ts";

const folder = mkdtempSync(join(tmpdir(), "command-"));

beforeAll(async () => {
  const rolldownOptions = { output: { entryFileNames: "main.mjs" } };
  await build({ configFile: "vite.cli.config.ts", logLevel: "error", build: { outDir: folder, rolldownOptions } });
});
afterAll(() => rmSync(folder, { recursive: true }));

function pool(count: number): string {
  return `apiVersion: affinity-playground/v1
kind: NodePool
metadata: { name: general }
spec: { count: ${count} }
`;
}

function web(replicas: number | string, cpu = "3"): string {
  return `apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: ${replicas}
  selector: { matchLabels: { app: web } }
  template:
    metadata: { labels: { app: web } }
    spec:
      containers: [{ name: app, image: app, resources: { requests: { cpu: ${cpu} } } }]
`;
}

function file(name: string, content: string | Buffer): string {
  writeFileSync(join(folder, name), content);
  return name;
}

interface Result {
  status: number;
  stdout: string;
  stderr: string;
}

async function command(words: string[], { stdin = "", closeStdout = false } = {}): Promise<Result> {
  const child = spawn(process.execPath, ["main.mjs", ...words], { cwd: folder });
  child.stdin.end(stdin);
  if (closeStdout) child.stdout.destroy();
  const [[status], stdout, stderr] = await Promise.all([
    once(child, "close"),
    closeStdout ? "" : text(child.stdout),
    text(child.stderr),
  ]);
  return { status, stdout, stderr };
}

test("prints each node's pods, from files and standard input together", async () => {
  expect(await command(["run", file("pool.yaml", pool(1)), "-"], { stdin: web(2, "1") })).toEqual({
    status: 0,
    stdout: "NODE       PODS\ngeneral-1  web-0 web-1\n\n2 placed, 0 pending.\n",
    stderr: "",
  });
});

test("gives a Pending pod's reason and a stuck step, and exits with 1", async () => {
  const steps = "apiVersion: affinity-playground/v1\nkind: Scenario\nspec: { steps: [restart: { workload: web }] }";
  const { status, stdout } = await command(["run", "-"], { stdin: [pool(2), web(2), steps].join("---\n") });
  expect(status).toBe(1);
  expect(stdout).toContain("Pending: web-2\n  0/2 nodes are available: 2 Insufficient cpu.");
  expect(stdout).toMatch(/Stuck: the rollout of web, at step 1 .*\n.*maxUnavailable/);
  expect(stdout).toContain("2 placed, 1 pending.");
});

test("says what a step assumed, and tells once what stays stuck", async () => {
  const steps = "[restart: { workload: web }, fail: { node: general-1 }, wait: 1m, wait: 1m]";
  const scenario = `apiVersion: affinity-playground/v1\nkind: Scenario\nspec: { steps: ${steps} }`;
  const { stdout } = await command(["run", "-"], { stdin: [pool(2), web(2), scenario].join("---\n") });
  expect(stdout).toContain("At step 2 (Fail general-1):\n  Pods are evicted after 5m50s of waiting");
  expect(stdout.match(/Stuck:/g)).toHaveLength(1);
});

test("--json prints the library's run for the given seed", async () => {
  const scenario = `${pool(8)}---\n${web(4)}`;
  const data = (seed: number): unknown => JSON.parse(JSON.stringify(simulate(scenario, { seed })));
  const { stdout } = await command(["run", file("tied.yaml", scenario), "--json", "--seed", "5"]);
  expect(JSON.parse(stdout)).toEqual(data(5));
  expect(data(5)).not.toEqual(data(1));
});

test("an error names its own file and line, and exits with 2", async () => {
  const files = [file("pool.yaml", pool(1)), file("bad.yaml", web("many"))];
  const plain = await command(["run", ...files]);
  expect(plain).toMatchObject({ status: 2, stdout: "", stderr: expect.stringMatching(/^bad\.yaml:5:\d+: error: /) });
  const { status, stdout } = await command(["run", ...files, "--json"]);
  expect(status).toBe(2);
  expect(JSON.parse(stdout).diagnostics).toMatchObject([{ severity: "error", file: "bad.yaml", line: 5 }]);
});

test("reads what PowerShell and Notepad write", async () => {
  const marked = (content: string): string => `\ufeff${content.replaceAll("\n", "\r\n")}`;
  const files = [file("utf16.yaml", Buffer.from(marked(pool(2)), "utf16le")), file("utf8.yaml", marked(web(2)))];
  expect(await command(["run", ...files])).toMatchObject({ status: 0, stdout: expect.stringContaining("2 placed") });
});

test("control characters are shown, never sent", async () => {
  const scenario = web(1).replace("name: web", 'name: "\\e[2J\\x9b\\u202e"');
  for (const flags of [[], ["--json"], ["--seed", "\u001b[2J"]]) {
    const { stdout, stderr } = await command(["run", file("\u001b[2J.yaml", scenario), ...flags]);
    expect(stdout + stderr).toContain("\\u001b[2J");
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
  }
});

test.each([
  [["run", "missing.yaml"], "error: cannot read missing.yaml: no such file or directory"],
  [["run"], "missing required argument 'file'"],
  [["run", "-", "--seed", "1.5"], "It must be a whole number"],
  [["run", "-"], "error: the input is empty"],
  [["web.yaml", "--json"], "unknown command 'web.yaml'"],
  [["--prot", "80"], "unknown option '--prot'"],
])("%j is bad input", async (words, message) => {
  expect(await command(words)).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});

test("long output arrives whole, and a closed pipe changes no exit status", async () => {
  const words = ["run", file("big.yaml", `${pool(50)}---\n${web(5000, "10m")}`), "--json"];
  expect(JSON.parse((await command(words)).stdout).pods).toHaveLength(5000);
  expect(await command(words, { closeStdout: true })).toMatchObject({ status: 0, stderr: "" });
});

test("--help and --version succeed", async () => {
  expect(await command(["--help"])).toMatchObject({ status: 0, stdout: expect.stringContaining("Exit status") });
  expect(await command(["--version"])).toMatchObject({ status: 0, stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/) });
});

test("a file that the page saved runs its text over its cluster", async () => {
  const node = (name) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, creationTimestamp: "2026-01-01T00:00:00Z" },
    status: { allocatable: { cpu: 4, memory: "8Gi", pods: 9 } },
  });
  const dump = JSON.stringify({ apiVersion: "v1", kind: "List", items: [node("a"), node("b")] });
  const withoutB = "---\n{ apiVersion: v1, kind: Node, metadata: { name: b }, $patch: delete }\n";
  const { content } = writeScenarioFile({ text: web(2) + withoutB, dump });
  const { status, stdout } = await command(["run", "--json", file("web.playground.json", content)]);
  expect(JSON.parse(stdout).pods.map(({ node }) => node)).toEqual(["a", null]);
  expect(status).toBe(1);

  const cut = await command(["run", file("cut.playground.json", content.slice(0, 90))]);
  expect(cut).toMatchObject({ status: 2, stderr: expect.stringContaining("cut.playground.json is damaged") });
});

test("a fix's lines count from the top of their own file", async () => {
  const { stdout } = await command(["fix", "--json", file("web.yaml", web(2)), file("pool.yaml", pool(1))]);
  const hunks = JSON.parse(stdout).fixes.flatMap(({ diff }) => diff);
  const { file: name, line, lines } = hunks.find(({ lines }) => lines.includes("+spec: { count: 2 }"));
  expect([name, pool(1).split("\n")[line - 1]]).toEqual(["pool.yaml", lines[0].slice(1)]);
});

test("diff reads folders, names the file of each cause, and exits by what gets worse", async () => {
  for (const name of ["none", "old", "new/apps"]) mkdirSync(join(folder, name), { recursive: true });
  file("old/web.yaml", web(2, "1"));
  file("new/apps/web.yaml", web(2, "5"));
  file("new/notes.txt", "not: [yaml");
  const cluster = ["--cluster", file("three.yaml", pool(3))];
  expect((await command(["diff", "none", "old", ...cluster])).status).toBe(0);
  expect(await command(["diff", "old", "new", ...cluster, "--markdown"])).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^### ❌.*The rollout of web sticks.*new\/apps\/web\.yaml:\d+/s),
  });
  expect(await command(["diff", "old", "none"])).toMatchObject({ status: 2, stderr: "error: the input is empty\n" });
  expect((await command(["diff", "old", "new", "--link", "http://localhost:4173/"])).status).toBe(2);
});
