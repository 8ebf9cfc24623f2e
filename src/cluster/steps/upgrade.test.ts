import { expect, test } from "vitest";
import { apartFrom, budget, deployment, pool, scenario, textOf } from "../../analysis/fixture.ts";
import { simulate, upgradePool } from "../../api/index.ts";

const general = pool({ count: 3, zones: ["a", "b", "c"] }, "general");
const upgraded = (upgrade: object, ...objects: object[]) =>
  simulate(textOf(general, ...objects, scenario({ steps: [{ upgrade: { pool: "general", ...upgrade } }] })));

test("every node is replaced in its own zone, and a budget keeps the replicas up", () => {
  const run = upgraded({}, deployment("web", 3, apartFrom("web")), budget("web", { maxUnavailable: 1 }));
  expect(run.nodes.map(({ name }) => name)).toEqual(["general-1-v2", "general-2-v2", "general-3-v2"]);
  expect(run.upgrades).toMatchObject([
    { nodes: 3, replaced: 3, workloads: [{ fewest: 2, zones: { a: 1, b: 1, c: 1 }, skew: 0 }] },
  ]);
  expect(Object.values(run.upgrades[0]!.workloads[0]!.moves)).toEqual([1, 1, 1]);
});

test("without a surge, pods land on old nodes and are moved again", () => {
  const [{ workloads }] = upgraded({ maxSurge: 0, maxUnavailable: 1 }, deployment("web", 6)).upgrades;
  expect(Math.max(...Object.values(workloads[0].moves))).toBeGreaterThan(1);
  expect(workloads[0].skew).toBeGreaterThan(0);
});

test("nodes that go together take their pods together", () => {
  expect(upgraded({ maxSurge: "100%" }, deployment("web", 3)).upgrades[0].workloads[0].fewest).toBe(0);
});

test("it sticks on the budget, and each provider then does its own thing", () => {
  const held = [deployment("web", 2), budget("web", { minAvailable: 2 })];
  const plain = upgraded({}, ...held);
  expect(plain.upgrades[0].stuckAt).toBe(plain.steps[1].stuck[0].subject);
  expect(plain.steps[1].stuck[0].reason).toContain("the budget web");
  expect(upgraded({ provider: "eks" }, ...held).steps[1].notes).toEqual([
    "EKS gives up after 15 minutes, and the upgrade fails.",
  ]);
  expect(upgraded({ provider: "aks" }, ...held).upgrades[0].stuckAt).toBeDefined();
  const forced = upgraded({ provider: "gke" }, ...held);
  expect(forced.upgrades[0].replaced).toBe(3);
  expect(forced.diagnostics.map(({ code }) => code)).toContain("budget-overridden");
});

test("EKS closes every old node first, so no pod moves twice", () => {
  const [{ workloads }] = upgraded({ provider: "eks" }, deployment("web", 9)).upgrades;
  expect(new Set(Object.values(workloads[0].moves))).toEqual(new Set([1]));
});

test("new nodes may be smaller, tainted or labelled otherwise", () => {
  const pending = (node: object, pod = {}) =>
    upgraded({ node }, deployment("web", 3, pod, "3")).pods.filter((one) => !one.node).length;
  expect(pending({})).toBe(0);
  expect(pending({ allocatable: { cpu: 2 } })).toBe(3);
  expect(pending({ taints: [{ key: "new", effect: "NoSchedule" }] })).toBe(3);
  expect(
    pending({ labels: { "kubernetes.io/arch": "arm64" } }, { nodeSelector: { "kubernetes.io/arch": "amd64" } }),
  ).toBe(3);
});

test("a dump's pool is known by its provider's label", () => {
  const node = (name: string, group: string) => ({
    apiVersion: "v1",
    kind: "Node",
    metadata: { name, labels: { "eks.amazonaws.com/nodegroup": group } },
    status: { allocatable: { cpu: 4, memory: "8Gi", pods: 20 } },
  });
  const text = textOf(node("a", "blue"), node("b", "green"), deployment("web", 2));
  expect(upgradePool(text, { pool: "blue" })).toMatchObject({ passed: true, nodes: 1, replaced: 1 });
  expect(upgradePool(text, { pool: "red" }).diagnostics.at(-1).message).toBe(
    "No pool is named red. Choose from blue and green.",
  );
});

test("an upgrade that cannot move is refused", () => {
  expect(upgraded({ maxSurge: 0 }, deployment("web", 1)).diagnostics).toMatchObject([
    { severity: "error", code: "upgrade-stands-still" },
  ]);
});

test("each fix for a stuck upgrade lets it finish", () => {
  const { passed, fixes } = upgradePool(textOf(general, deployment("web", 2), budget("web", { minAvailable: 2 })), {
    pool: "general",
  });
  expect([passed, fixes.length > 0]).toEqual([false, true]);
  for (const { text } of fixes) expect(simulate(text).upgrades[0].replaced).toBe(3);
});
