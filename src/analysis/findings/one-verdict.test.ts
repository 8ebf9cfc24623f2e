// Every answer fails on the same things, and none passes what was not simulated.
import { expect, test } from "vitest";
import { check, fix, odds, simulate } from "../../api/index.ts";
import { placementLines } from "../../cli/print-placement.ts";
import { workload } from "../../cluster/objects.fixture.ts";
import { ZONE } from "../../model/well-known.ts";
import { apartFrom, deployment, pool, ran, scenario, textOf } from "../fixture.ts";
import { oddsSentence } from "../odds/words.ts";
import { safetyTone } from "../safety/words.ts";
import { headlineOf } from "../why/headline.ts";

const NODES = pool({ count: 3, zones: ["a", "b", "c"] });
const WEB = deployment("web", 3);
const OUTAGE = scenario({ steps: ["a", "b", "c"].map((zone) => ({ fail: { zone } })) });
const object = (apiVersion, kind, rest = {}) => ({ apiVersion, kind, metadata: { name: "it" }, ...rest });

function verdicts(text, options = {}) {
  return [check(text, options), fix(text, options), odds(text, { ...options, runs: 3 })].map(({ passed }) => passed);
}

test.each([
  ["a Pending pod", [deployment("web", 4, apartFrom("web"))]],
  ["a refused pod", [WEB, object("v1", "ResourceQuota", { spec: { hard: { pods: 2 } } })]],
  [
    "a stuck rollout",
    [deployment("web", 3, apartFrom("web", ZONE)), scenario({ steps: [{ restart: { workload: "web" } }] })],
  ],
  ["a total outage", [WEB, OUTAGE]],
])("%s fails every answer, whatever is allowed", (_, objects) => {
  const text = textOf(NODES, ...objects);
  expect(verdicts(text, { allowUnchecked: true })).toEqual([false, false, false]);
  expect(headlineOf(ran(text).simulation.timeline()).tone).toBe("warning");
  expect(oddsSentence(odds(text, { runs: 3 }))).not.toContain("the same shape");
});

test.each([
  ["a kind that may make pods", [WEB, object("example.test/v1", "Broker", { spec: { replicas: 3 } })]],
  ["a rule that is skipped", [deployment("web", 3, { resourceClaims: [{ name: "gpu" }] })]],
  ["a text without pods", []],
])("%s is unchecked, and passes only if that is allowed", (_, objects) => {
  const text = textOf(NODES, ...objects);
  expect(check(text).unchecked).toHaveLength(1);
  expect(verdicts(text)).toEqual([false, false, false]);
  expect(verdicts(text, { allowUnchecked: true })).toEqual([true, true, true]);
  expect(safetyTone(check(text, { allowUnchecked: true }))).toBe("warning");
});

test("a kind that plainly makes no pods is not unchecked", () => {
  const harmless = [object("v1", "ConfigMap"), object("monitoring.coreos.com/v1", "ServiceMonitor", { spec: {} })];
  expect(verdicts(textOf(NODES, WEB, ...harmless))).toEqual([true, true, true]);
});

test("pods on dead nodes are not counted as placed", () => {
  expect(placementLines(simulate(textOf(NODES, WEB, OUTAGE))).at(-1)).toMatch(
    /^0 placed, .* on a node that is down\.$/,
  );
});

test("a workload that can have no pod up is not green, but a Job can", () => {
  expect(safetyTone(check(textOf(NODES, deployment("web", 1))))).toBe("warning");
  const job = workload("Job", "migrate", undefined, undefined, { selector: undefined });
  expect(safetyTone(check(textOf(NODES, WEB, job)))).toBe("good");
});

test("a rollout that replaces nothing is not said to finish", () => {
  const { rows, notes } = check(
    textOf(NODES, workload("StatefulSet", "db", 3, undefined, { updateStrategy: { type: "OnDelete" } })),
  );
  expect(rows[0]!.cells).not.toHaveProperty("rollout");
  expect(notes).toEqual([expect.stringContaining("OnDelete")]);
});
