import { expect, test } from "vitest";
import { capacity, simulate } from "../../api/index.ts";
import { mix } from "../../model/hash.ts";
import { ZONE } from "../../model/well-known.ts";
import { apartFrom, budget, deployment, pool, textOf } from "../fixture.ts";
import { strandedSentence } from "./words.ts";

const nodes = (count: number, rest = {}) => pool({ count, zones: ["a", "b", "c"], ...rest });
const pending = (text: string) => simulate(text).pods.filter(({ node }) => !node).length;

test.each([
  [[nodes(3), deployment("web", 2, {}, "300m")], 39, "Insufficient cpu"],
  [[nodes(3), deployment("web", 2, {}, "1m")], 330, "Too many pods"],
  [[nodes(7), deployment("web", 2, apartFrom("web"))], 7, "anti-affinity"],
  [[nodes(1, { max: 4 }), deployment("web", 1, {}, "2")], 8, "Insufficient cpu"],
  // The replicas that come first must not count the room of db as theirs.
  [[nodes(2), deployment("web", 20, {}, "1"), deployment("db", 1, {}, "3")], 5, "Insufficient cpu"],
  [
    [
      nodes(2),
      deployment("db", 2, {}, "3"),
      deployment("web", 1, { priorityClassName: "system-cluster-critical" }, "1"),
    ],
    2,
    "preempts a pod of db",
  ],
  [
    [
      nodes(3),
      { apiVersion: "v1", kind: "ResourceQuota", metadata: { name: "team" }, spec: { hard: { pods: 5 } } },
      deployment("web", 1),
    ],
    5,
    "quota",
  ],
])("the most replicas, and what stops the next (%#)", (objects, fits, limit) => {
  expect(capacity(textOf(...objects), { workload: "web" })).toMatchObject({
    fits,
    exact: true,
    limit: expect.stringContaining(limit),
  });
});

test("both answers agree with running the text at that size and the next", () => {
  for (let seed = 0; seed < 12; seed++) {
    const lot = (at: number, most: number) => 1 + ((mix(seed, at) >>> 0) % most);
    const others = deployment("db", lot(0, 4), lot(1, 2) === 1 ? apartFrom("db") : {}, `${lot(2, 20) * 100}m`);
    const text = (count: number, replicas: number) =>
      textOf(nodes(count), others, deployment("web", replicas, {}, `${200 + lot(3, 18) * 100}m`));
    const { fits } = capacity(text(5, 1), { workload: "web" });
    expect([pending(text(5, fits)), pending(text(5, fits + 1))]).toEqual([0, 1]);
    const { fewest } = capacity(text(2, 30), { pool: "node" });
    expect([pending(text(fewest, 30)), pending(text(fewest - 1, 30)) > 0]).toEqual([0, true]);
  }
});

test("a drain takes one node more, and a zone's loss a zone's worth", () => {
  const answer = capacity(textOf(nodes(20), deployment("web", 12, {}, "2")), { pool: "node" });
  expect(answer).toMatchObject({ passed: true, nodes: 20, fewest: 6, fewestSafe: 7, fewestZoneSafe: 9 });
  expect(answer.sizes[1].limit).toMatch(/^After “Drain node-\d”.*Insufficient cpu/);
});

test("what no number of nodes mends is named, and the rest is still answered", () => {
  const blocked = capacity(textOf(nodes(3), deployment("web", 2), budget("web", { minAvailable: 2 })), {
    pool: "node",
  });
  expect(blocked).toMatchObject({ fewest: 1, fewestSafe: null });
  expect(blocked.sizes[1].beyond).toMatchObject([
    { subject: "default/web", message: expect.stringContaining("the budget web") },
  ]);
  const huge = capacity(textOf(nodes(3), deployment("web", 8, {}, "1"), deployment("huge", 1, {}, "64")), {
    pool: "node",
  });
  expect(huge).toMatchObject({ passed: false, fewest: 2, fewestSafe: null });
  expect(capacity(textOf(nodes(3), deployment("web", 3, apartFrom("web", ZONE))), { pool: "node" })).toMatchObject({
    fewestSafe: 6,
    fewestZoneSafe: null,
  });
});

test("a dump's pool shrinks and grows from the nodes that it has", () => {
  const node = (name: string) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { "cloud.google.com/gke-nodepool": "blue" } },
    status: { allocatable: { cpu: 4, memory: "8Gi", pods: 20 } },
  });
  const answer = (replicas: number) =>
    capacity(textOf(...["a", "b", "c", "d"].map(node), deployment("web", replicas, {}, "2")), { pool: "blue" });
  expect(answer(3)).toMatchObject({ fewest: 2, fewestSafe: 3, fewestZoneSafe: null });
  expect(answer(13)).toMatchObject({ passed: false, fewest: 7, fewestSafe: 8 });
});

test("memory is stranded where the CPU has run out", () => {
  const web = deployment("web", 1, {
    containers: [{ name: "web", image: "web", resources: { requests: { cpu: 2, memory: "1Gi" } } }],
  });
  const { stranded } = capacity(textOf(nodes(2), web), { workload: "web" });
  expect(stranded.map(strandedSentence)).toEqual([
    "28Gi of the 28Gi free memory is stranded: on node-1 and node-2, cpu has run out.",
  ]);
});

test("a name that is not there is bad input", () => {
  const text = textOf(nodes(1), deployment("web", 1));
  for (const options of [{ workload: "db" }, { pool: "gpu" }, {}])
    expect(capacity(text, options)).toMatchObject({ passed: false, diagnostics: [{ severity: "error" }] });
});
