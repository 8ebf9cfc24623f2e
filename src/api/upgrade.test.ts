import { describe, expect, it } from "vitest";
import { TRAIT_WORDS } from "../analysis/upgrade/words.ts";
import { apartFrom, pod, podSpec, pool, scenario, textOf } from "../cluster/objects.fixture.ts";
import { KUBERNETES_RELEASES } from "../model/releases.ts";
import { ZONE } from "../model/well-known.ts";
import { simulate } from "./index.ts";
import { upgrade } from "./upgrade.ts";

const sized = (cpu, memory, rest = {}) => ({
  containers: [{ name: "app", image: "app", resources: { requests: { cpu, memory } } }],
  ...rest,
});

/** The cache evens out a lopsided node, and tips an even one. */
const BALANCE = [
  pool(2, { node: { allocatable: { cpu: 4, memory: "8Gi" } } }),
  pod("lopsided", sized("3", "512Mi", { nodeName: "n-1" })),
  pod("even", sized("1625m", "3328Mi", { nodeName: "n-2" })),
  pod("cache", sized("100m", "2Gi")),
];

const sidecar = {
  name: "proxy",
  image: "proxy",
  restartPolicy: "Always",
  ports: [{ containerPort: 80, hostPort: 80 }],
};
const PORTS = [pool(1), ...["a", "b"].map((name) => pod(name, podSpec({ initContainers: [sidecar] })))];

const causesOf = ({ changes }) =>
  changes.filter(({ moved }) => moved > 0).map(({ release, plugin }) => `${release} ${plugin}`);
const movesOf = ({ moves }) => moves.map(({ before, after }) => `${after.pod} ${before.node} ${after.node}`);

describe("an upgrade", () => {
  it("names the one change, of all since 1.29, that moves a pod", () => {
    const result = upgrade(textOf(...BALANCE), { from: "1.29", to: "1.37" });
    expect(causesOf(result)).toEqual(["1.36 NodeResourcesBalancedAllocation"]);
    expect(movesOf(result)).toEqual(["default/cache n-2 n-1"]);
    const on = (scheduler) => simulate(textOf(scenario({ scheduler }), ...BALANCE)).decisions[0].node;
    expect([on("1.29"), on("1.37")]).toEqual(["n-2", "n-1"]);
  });

  it("starts at the scenario's release, and shows a pod that no longer fits", () => {
    const result = upgrade(textOf(scenario({ scheduler: "1.33" }), ...PORTS));
    expect(result).toMatchObject({ from: "1.33", to: "1.36", pending: { before: 0, after: 1 } });
    expect(causesOf(result)).toEqual(["1.34 NodePorts"]);
  });

  it("starts at the release of the nodes where the scenario names none", () => {
    const status = { allocatable: { cpu: 4, memory: "8Gi", pods: 9 }, nodeInfo: { kubeletVersion: "v1.31.2" } };
    const node = { apiVersion: "v1", kind: "Node", metadata: { name: "a" }, status };
    expect(upgrade(textOf(node, ...PORTS.slice(1)))).toMatchObject({ from: "1.31", passed: false, diagnostics: [] });
  });

  it("does not pass with something that is not simulated on the newer release", () => {
    const zoned = pod("p", podSpec(apartFrom("p", { labelSelector: { matchLabels: { [ZONE]: "a" } } })));
    const passesTo = (to) => upgrade(textOf(pool(1), zoned), { from: "1.33", to }).passed;
    expect([passesTo("1.34"), passesTo("1.35")]).toEqual([true, false]);
  });

  it("runs backwards too", () => {
    const result = upgrade(textOf(...PORTS), { to: "1.30" });
    expect(result.changes.flatMap(movesOf)).toEqual(["default/b null n-1"]);
  });

  it("leaves out a change that is undone on the way", () => {
    const mentions = (to) =>
      upgrade(textOf(...PORTS), { from: "1.33", to }).changes.some(({ description }) =>
        description.includes("namespaceSelector"),
      );
    expect([mentions("1.36"), mentions("1.37")]).toEqual([true, false]);
  });

  it("says so when nothing is scheduled", () => {
    expect(upgrade(textOf(...BALANCE.slice(0, 3))).notes).toEqual([expect.stringMatching(/^Nothing is scheduled/)]);
  });

  it("refuses a release that there is not", () => {
    expect(upgrade(textOf(...PORTS), { to: "1.99" }).diagnostics).toMatchObject([{ code: "unknown-release" }]);
  });
});

it("has words for every change of placement since 1.29", () => {
  const changes = KUBERNETES_RELEASES.slice(3).flatMap(({ changes }) => Object.entries(changes));
  const wordless = changes.filter(([trait, on]) => trait in TRAIT_WORDS && !TRAIT_WORDS[trait][on ? "on" : "off"]);
  expect(wordless).toEqual([]);
});
