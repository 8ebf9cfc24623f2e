// The answers to the recorded scenarios, whose troubles the real programs had too.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { check, fix, sweep } from "../src/api/answers.ts";
import { simulate } from "../src/api/index.ts";
import { createProgram } from "../src/cli/program.ts";
import { parseDocuments, printDocuments } from "./documents.ts";
import { readRecordings } from "./recording.ts";

const RECORDINGS = ["steps", "stories", "reports", "autoscaler"].flatMap((file) =>
  readRecordings(join(import.meta.dirname, `recordings/${file}.jsonl`)),
);

function recorded(name: string): string {
  return RECORDINGS.find((recording) => recording.name === name)?.source ?? expect.unreachable(name);
}

function withoutSteps(name: string): string {
  return printDocuments(parseDocuments(recorded(name)).filter(({ kind }) => kind !== "Scenario"));
}

async function command(name: string, text: string, ...options: string[]): Promise<{ status: unknown; output: string }> {
  const folder = mkdtempSync(join(tmpdir(), "answers-"));
  let output = "";
  for (const stream of [process.stdout, process.stderr])
    vi.spyOn(stream, "write").mockImplementation((chunk) => {
      if (stream === process.stdout || process.exitCode === 2) output += chunk;
      return true;
    });
  writeFileSync(join(folder, "app.yaml"), text);
  await createProgram().parseAsync([name, join(folder, "app.yaml"), ...options], { from: "user" });
  rmSync(folder, { recursive: true });
  return { status: process.exitCode, output };
}

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

describe("Packing's sweep", () => {
  const packing = recorded("packing-services");
  const home = simulate(packing).decisions.find(({ pod }) => pod === "shop/a-0")?.node;

  it("finds that no term weight keeps the sixth replica home, and says why", () => {
    const [result] = sweep(packing, { knob: "a.near-a.weight" }).sweeps;
    expect(result).toMatchObject({ pod: "shop/a-5", summary: "No value from 1 to 100 changes the outcome." });
    expect(result?.points).toHaveLength(100);
    expect(result?.points.filter(({ node }) => node === home)).toEqual([]);
    expect(result?.why).toMatch(/alone in its sum.*the same at 1 as at 100.*by 22/);
  });

  it("finds that a plugin weight does", () => {
    const [result] = sweep(packing, { knob: "scheduler.InterPodAffinity.weight", pod: "a-5" }).sweeps;
    const [two, three] = [2, 3].map((weight) => result?.points.find(({ value }) => value === weight));
    const at = result?.nodes.indexOf(home ?? "") ?? -1;
    expect(two?.node).not.toBe(home);
    expect(three).toMatchObject({ node: home, flips: true });
    expect([two?.totals[at], three?.totals[at]]).toEqual([664, 764]);
  });
});

describe("check", () => {
  it("exits 1 on rollout-stuck without its step, and names maxUnavailable", async () => {
    const { status, output } = await command("check", withoutSteps("rollout-stuck"));
    expect(status).toBe(1);
    expect(output).toMatch(/^web +sticks, 3\/3/m);
    expect(output).toMatch(/Look at maxUnavailable, .*app\.yaml:\d+/);
  });

  it.each(["rollout-max-unavailable", "rollout-match-label-keys", "rollout-recreate", "rollout-four-replicas"])(
    "passes %s",
    (name) => {
      expect(check(recorded(name)).passed).toBe(true);
    },
  );

  it("exits 1 on a pod that is Pending from the start, with the scheduler's words", async () => {
    const { status, output } = await command("check", recorded("quorum-does-not-fit"));
    expect(status).toBe(1);
    expect(output).toMatch(/member-3-0 is Pending\.\n +0\/3 nodes are available: 1 Insufficient cpu/);
  });
});

describe("fix", () => {
  it.each([
    ["rollout-stuck", ["Set maxUnavailable of web to 1", "Add matchLabelKeys: [pod-template-hash] to web"]],
    ["quorum-does-not-fit", ["In member-3, lower the cpu request to 500m", "Add a node like node-3"]],
    ["drain-hard-zone-spread", ["Set nodeTaintsPolicy: Honor in the spread of web", "Raise maxSkew of web to 3"]],
  ])("gives different working mends for %s", async (name, titles) => {
    const { output } = await command("fix", recorded(name), "--json");
    const { fixes }: { fixes: { title: string; text: string }[] } = JSON.parse(output);
    expect(fixes.map(({ title }) => title)).toEqual(expect.arrayContaining(titles));
    expect(new Set(fixes.map(({ text }) => text)).size).toBe(fixes.length);
    for (const { text } of fixes) {
      const { pods, steps } = simulate(text, { seed: 987 });
      expect(pods.length).toBeGreaterThanOrEqual(3);
      expect(pods.filter(({ node }) => node === null)).toEqual([]);
      expect(steps.flatMap(({ stuck }) => stuck)).toEqual([]);
      expect(steps).toHaveLength(simulate(recorded(name)).steps.length);
    }
  });

  it("mends what check finds although no step shows it", () => {
    const { fixes } = fix(withoutSteps("rollout-stuck"));
    expect(fixes.length).toBeGreaterThan(1);
    for (const { text } of fixes) expect(check(text).passed).toBe(true);
  });

  it("warns that running pods hold matchLabelKeys up, and not maxUnavailable", () => {
    const warningsOf = (word: string): unknown => fixes.find(({ title }) => title.includes(word))?.warnings;
    const { fixes } = fix(recorded("rollout-stuck"));
    expect(warningsOf("matchLabelKeys")).toEqual([expect.stringContaining("sticks on the old pods")]);
    expect(warningsOf("maxUnavailable")).toEqual([]);
  });

  it("does not offer a looser budget where that only strands more pods", () => {
    const titles = fix(recorded("drain-blocked-by-budget")).fixes.map(({ title }) => title);
    expect(titles).toEqual(["Add 2 nodes like node-1", "Make the anti-affinity of web preferred"]);
  });

  it.each([
    ["autoscaler-night-spread-no-pdb", /a disruption budget$/, /skipNodesWithSystemPods: false/],
    ["autoscaler-local-storage", /safe to evict$/, /skipNodesWithLocalStorage: false/],
  ])("frees a node in %s, with and without control-plane access", (name, own, flag) => {
    const { fixes } = fix(recorded(name));
    expect(fixes).toMatchObject([
      { title: expect.stringMatching(own), controlPlane: false },
      { title: expect.stringMatching(flag), controlPlane: true },
    ]);
    for (const { text } of fixes) expect(simulate(text).autoscaler.at(-1)?.unneeded).not.toEqual([]);
  });
});

describe("each command", () => {
  it.each([
    ["odds", /All 1,000 runs end in the same shape/],
    ["sweep", /^web\.replicas +3 +The outcome flips at/m],
    ["check", /Nothing sticks/],
    ["fix", /Nothing to fix/],
  ])("%s answers with a file alone, and exits 2 on bad input", async (name, answer) => {
    expect(await command(name, withoutSteps("rollout-max-unavailable"))).toEqual({
      status: 0,
      output: expect.stringMatching(answer),
    });
    expect((await command(name, "kind: [")).status).toBe(2);
  });

  it("sweep lists the knobs when given an unknown one", async () => {
    const result = await command("sweep", recorded("rollout-stuck"), "--knob", "wbe");
    expect(result).toEqual({ status: 2, output: expect.stringMatching(/No knob is named wbe.*web\.replicas/) });
  });
});
