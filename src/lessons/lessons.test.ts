import { describe, expect, it } from "vitest";
import { load } from "../analysis/run/load.ts";
import { applyEdits, patch } from "../manifest/patch.ts";
import { finish } from "../model/task.ts";
import { answerLines } from "./answer-lines.ts";
import { lessons } from "./index.ts";
import { teach } from "./teach.ts";

function taught(text) {
  const { manifest, simulation, diagnostics } = finish(load({ text }));
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  return finish(teach({ text }, manifest.objects, simulation));
}

const textOf = (id) => lessons.find((lesson) => lesson.id === id).text;
const changed = (text, changes) => applyEdits(text, patch(text, changes).edits);
const failing = ({ checks }) => checks.filter(({ holds }) => !holds);
const UNFILLED = /\{\w| –[ ,.]/;

describe.each(lessons)("$id", ({ text, title }) => {
  it("asks for a prediction, and fills in its prose from the run", () => {
    const lesson = taught(text);
    expect(lesson.title).toBe(title);
    expect(lesson.prediction.showAt).toBeGreaterThan(lesson.prediction.askAt);
    expect(lesson.reveal).not.toMatch(UNFILLED);
  });

  it("has an answer that can be hidden, apart from its question", () => {
    const spans = answerLines(finish(load({ text })).manifest);
    const shown = text
      .split("\n")
      .filter((_, at) => spans.every(({ line, endLine }) => at + 1 < line || endLine < at + 1));
    const lesson = shown.slice(shown.indexOf("  lesson:")).join("\n");
    expect(lesson).toMatch(/^ {2}lesson:\n {4}intro:.*\n( {6}.*\n)* {4}predict:.*\n( {6}.*\n)*$/);
  });

  it("has goals that each fail at first, and pass with their solution", () => {
    let current = text;
    const { goals } = taught(text);
    expect(goals).not.toHaveLength(0);
    for (const [index, atStart] of goals.entries()) {
      const before = taught(current).goals[index];
      expect(failing(atStart)).not.toEqual([]);
      expect(failing(before)).not.toEqual([]);
      current = changed(current, before.solution);
      const after = taught(current).goals[index];
      expect(failing(after)).toEqual([]);
      expect(after.after).not.toMatch(UNFILLED);
    }
  });
});

it("keeps the ids that links name, and the answers that the prose explains", () => {
  expect(
    Object.fromEntries(lessons.map(({ id, text }) => [id, taught(text).prediction.nodes.toSorted().join()])),
  ).toEqual({
    "required-or-preferred": "",
    "what-a-weight-is": "ssd-1",
    "topology-keys": "node-3",
    symmetry: "small-1,small-2",
    "built-in-spreading": "small-1,small-2",
    "spread-or-anti-affinity": expect.stringMatching(/^node-\d,node-\d$/),
    "stuck-rollout": "",
    preemption: expect.stringMatching(/^node-\d$/),
    packing: "node-1,node-4",
    weights: "node-3",
    quorum: "",
    namespaces: "",
    night: "",
    volumes: "node-3",
    "karpenter-weight-one": "",
    "karpenter-never-consolidates": "node-3",
    "node-upgrade": "",
    drift: "node-2,node-3",
  });
});

it.each([
  ["packing", /^7 on node-3/, /^4 on .*3 on .*3 on /],
  ["quorum", /^3 nodes at the end, 1 Pending/, /^4 nodes at the end, 0 Pending/],
  ["namespaces", /^2 Pending/, /^1 on node-. and 1 on node-./],
  ["night", /^3 nodes/, /^1 node /],
])("sets %s beside its other version", (id, own, other) => {
  expect(taught(textOf(id)).versus.rows.map(({ outcome }) => outcome)).toEqual([
    expect.stringMatching(own),
    expect.stringMatching(other),
  ]);
});

it("takes the numbers in the prose from the run", () => {
  expect(taught(textOf("packing")).reveal).toContain("664 to 686");
  expect(taught(textOf("what-a-weight-is").replace("weight: 1", "weight: 2")).reveal).toContain("giving 100 and 50");
});

describe("a goal", () => {
  const goalOf = (text) => taught(text).goals[0];

  it("is met by other means than its solution", () => {
    const spread =
      "      topologySpreadConstraints:\n      - { maxSkew: 1000, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway, labelSelector: { matchLabels: { service: web } } }\n      affinity:";
    expect(failing(goalOf(textOf("packing").replace("      affinity:", spread)))).toEqual([]);
  });

  it("is not met by doing away with the pods", () => {
    expect(failing(goalOf(textOf("packing").replace("replicas: 10", "replicas: 2")))).toMatchObject([
      { claim: "web has 10 pods placed" },
    ]);
  });

  it("is not met by the luck of a tie", () => {
    const lucky = (seed) =>
      `kind: Pod\napiVersion: v1\nmetadata: { name: p }\nspec: { containers: [{ name: c, image: c }] }\n---\nkind: Scenario\napiVersion: affinity-playground/v1\nspec:\n  seed: ${seed}\n  lesson: { intro: x, goals: [{ task: x, placed: [{ workload: p, atLeast: 1, nodeSelector: { topology.kubernetes.io/zone: a } }] }] }`;
    const found = new Set([1, 2, 3, 4, 5, 6, 7, 8].map((seed) => failing(goalOf(lucky(seed)))[0].found));
    expect(found).toEqual(new Set(["0 now", "only by the luck of a tie"]));
  });
});
