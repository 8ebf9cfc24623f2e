// kubectl is a script here. `npm run conformance live-commands` does the same with the real one.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, expect, test, vi } from "vitest";
import { check, why } from "../../api/index.ts";
import { guarded } from "../commands/open.ts";
import { serveFolder } from "../commands/serve.ts";
import { liveCluster } from "./cluster.ts";
import { kubectlGet } from "./kubectl.ts";

const folder = mkdtempSync(join(tmpdir(), "kubectl-"));
afterAll(() => rmSync(folder, { recursive: true }));
afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
});

const stored = (kind: string, metadata: object, rest: object) => ({
  apiVersion: "v1",
  kind,
  metadata: { uid: "1", ...metadata },
  ...rest,
});
const listOf = (...items: object[]) => JSON.stringify({ apiVersion: "v1", kind: "List", items }, null, 4);
const NODES = listOf(stored("Node", { name: "n1" }, { status: { allocatable: { cpu: 1, memory: "1Gi", pods: 10 } } }));
const containers = [
  { name: "web", image: "web", env: [{ name: "TOKEN", value: "private" }], resources: { requests: { cpu: 2 } } },
];
const PODS = listOf(
  stored("Pod", { name: "web-0", namespace: "shop" }, { spec: { containers }, status: { phase: "Pending" } }),
);

/** `cases` are those of a shell's `case` over the arguments. Gives the calls that were made. */
function kubectl(cases: string): () => string[] {
  const calls = join(folder, "calls");
  writeFileSync(calls, "");
  writeFileSync(
    join(folder, "kubectl"),
    `#!/bin/sh\necho "$*" >> ${calls}\ncase "$*" in\n${cases}\n*) echo '${listOf()}';;\nesac\n`,
    { mode: 0o755 },
  );
  vi.stubEnv("PATH", folder);
  return () => readFileSync(calls, "utf8").trim().split("\n");
}

const failing = (words: string) => `echo "${words}" >&2; exit 1;;`;
const FORBIDDEN = failing("Error from server (Forbidden): it is forbidden");

test("a dump only gets, passes over kinds that the cluster lacks, and is stripped", async () => {
  const calls = kubectl(
    `"get nodes "*) echo '${NODES}';;\n"get pods "*) echo '${PODS}';;\n*karpenter*) ${failing("error: the server doesn't have a resource type")}`,
  );
  const dump = await liveCluster({ context: "a b; c" });
  expect(calls().filter((call) => !/^get \S+ (--all-namespaces )?-o json --context=a b; c$/.test(call))).toEqual([]);
  expect(
    JSON.parse(dump)
      .items.map(({ kind }) => kind)
      .sort(),
  ).toEqual(["Node", "Pod"]);
  expect(dump).not.toContain("private");
  const answer = why(dump, { pod: "web-0", namespace: "shop" });
  expect(answer).toMatchObject({ passed: false, node: null, nodes: [{ plugin: "NodeResourcesFit", nodes: ["n1"] }] });
  expect(answer.fixes.length).toBeGreaterThan(0);
});

test("what was forbidden is said, and no later answer passes on that dump", async () => {
  kubectl(
    `"get nodes "*) ${FORBIDDEN}\n"get pods --all"*) ${FORBIDDEN}\n"get pods --namespace=shop"*) echo '${PODS}';;`,
  );
  const said = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  const dump = await liveCluster({ namespace: "shop" });
  expect(said.mock.calls.join()).toContain("forbidden to list nodes, and to list pods in more than one namespace");
  expect(check(dump)).toMatchObject({ passed: false, unchecked: [{ message: expect.stringContaining("incomplete") }] });
  expect(why(dump, { pod: "web-0" })).toMatchObject({
    passed: false,
    sentence: expect.stringContaining("Cannot tell"),
  });
});

test.each([
  [
    "The connection to the server localhost:8080 was refused - did you specify the right host or port?",
    "has no context",
  ],
  ["Error in configuration: context was not found for specified context: x", "no such context"],
  ["Unable to connect to the server: dial tcp: i/o timeout", "does not answer"],
  ["error: You must be logged in to the server (Unauthorized)", "Log in again"],
])("%s", async (words, message) => {
  kubectl(`*) ${failing(words)}`);
  await expect(liveCluster({})).rejects.toThrow(message);
});

test("no kubectl, and one that never answers", async () => {
  vi.stubEnv("PATH", join(folder, "empty"));
  await expect(liveCluster({})).rejects.toThrow("kubectl is not on the PATH");
  kubectl("*) exec /bin/sleep 60;;");
  await expect(kubectlGet("pods", [], { patienceSeconds: 0.2 })).rejects.toThrow("does not answer");
});

test("open hands the scenario only to whoever has the token", async () => {
  writeFileSync(join(folder, "index.html"), "");
  const server = await serveFolder(folder, 0, guarded("token", { text: "private" }));
  const asked = async (headers: Record<string, string>) => {
    const response = await fetch(`http://127.0.0.1:${server.address().port}/opened`, { headers });
    return [response.status, await response.text(), response.headers.get("access-control-allow-origin")];
  };
  expect(await asked({})).toEqual([403, "{}", null]);
  expect(await asked({ Authorization: "Bearer taken" })).toEqual([403, "{}", null]);
  expect(await asked({ Authorization: "Bearer token" })).toEqual([200, '{"text":"private"}', null]);
  server.close();
});
