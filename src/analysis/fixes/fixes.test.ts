import { describe, expect, it } from "vitest";
import { type Answer, type Fixes, fix, odds } from "../../api/answers.ts";
import type { PodSpec } from "../../model/pod.ts";
import { finish } from "../../model/task.ts";
import { HOSTNAME, REQUIRED, ZONE } from "../../model/well-known.ts";
import { findingsOf } from "../findings/findings.ts";
import { apartFrom, budget, deployment, pool, ran, scenario, subjectOf, textOf } from "../fixture.ts";
import { fixesOf } from "./fixes.ts";

/** The titles of the fixes that claim to mend everything, each of which is put to the test once more. */
function mends(text: string, dump?: string): string[] {
  const complete = finish(fixesOf(subjectOf(text, dump))).fixes.filter(({ leaves }) => leaves.length === 0);
  for (const fix of complete) {
    const { manifest, simulation } = ran(fix.text, dump);
    expect(findingsOf(manifest.objects, simulation), fix.title).toEqual([]);
  }
  return complete.map(({ title }) => title);
}

const TWO = pool({ count: 2, zones: ["a", "b"] });
const TAINTED = pool({ count: 2, node: { taints: [{ key: "gpu", value: "yes", effect: "NoSchedule" }] } });
const ON_SSD = { nodeSelector: { disk: "ssd" } };

function web(pod: Partial<PodSpec>, replicas = 1): object {
  return deployment("web", replicas, pod);
}

function inZones(...zones: string[]): Partial<PodSpec> {
  const nodeSelectorTerms = zones.map((zone) => ({
    matchExpressions: [{ key: ZONE, operator: "In" as const, values: [zone] }],
  }));
  return { affinity: { nodeAffinity: { [REQUIRED]: { nodeSelectorTerms } } } };
}

function near(app: string): Partial<PodSpec> {
  return {
    affinity: { podAffinity: { [REQUIRED]: [{ topologyKey: HOSTNAME, labelSelector: { matchLabels: { app } } }] } },
  };
}

const SPREAD = {
  maxSkew: 1,
  topologyKey: ZONE,
  whenUnsatisfiable: "DoNotSchedule" as const,
  labelSelector: { matchLabels: { app: "web" } },
};
const ON_PORT = { containers: [{ name: "main", image: "web", ports: [{ containerPort: 80, hostPort: 80 }] }] };
const CORDONED = {
  apiVersion: "v1",
  kind: "Node",
  metadata: { name: "n1" },
  spec: { unschedulable: true, taints: [{ key: "node.kubernetes.io/unschedulable", effect: "NoSchedule" }] },
  status: { allocatable: { cpu: 2, memory: "4Gi", pods: 10 } },
};

describe("a Pending pod is mended", () => {
  it.each<[string, object[], string[]]>([
    ["by a toleration", [TAINTED, web({})], ["Let web tolerate gpu=yes:NoSchedule"]],
    ["by uncordoning, never by tolerating the cordon", [CORDONED, web({})], ["Uncordon n1", "Add a node like n1"]],
    [
      "without its nodeSelector",
      [TWO, web(ON_SSD)],
      ["Let web prefer disk=ssd, not need it", "Add a node with disk=ssd"],
    ],
    [
      "without its ORed node terms",
      [TWO, web(inZones("x", "y"))],
      ["Make the node affinity of web preferred", `Add a node with ${ZONE}=x`],
    ],
    [
      "of two blockers at once",
      [TAINTED, web(ON_SSD)],
      ["Let web tolerate gpu=yes:NoSchedule, and let web prefer disk=ssd, not need it"],
    ],
    ["without its host port", [TWO, web(ON_PORT, 3)], ["Take the host port out of web", "Add a node to pool node"]],
    ["by a larger node", [TWO, deployment("web", 1, {}, "12")], ["Add a node with 16 cpu"]],
    ["without a gate", [TWO, web({ schedulingGates: [{ name: "wait" }] })], ["Take the scheduling gates off web"]],
    [
      "by the autoscaler's room to grow",
      [pool({ min: 1, max: 1 }), deployment("web", 4, {}, "2")],
      ["Let pool node grow to 2 nodes"],
    ],
    [
      "by a narrower domain",
      [pool({ count: 4, zones: ["a"] }), web(apartFrom("web", ZONE), 2)],
      ["Keep web apart by node, not by zone", "Add a node in a new zone"],
    ],
    [
      "by a wider domain",
      [pool({ count: 3, zones: ["a"] }), deployment("db", 1, {}, "4"), web(near("db"))],
      ["Let web be in its partner's zone, not on its node"],
    ],
    [
      "without minDomains",
      [TWO, web({ topologySpreadConstraints: [{ ...SPREAD, minDomains: 3 }] }, 4)],
      ["Take minDomains out of the spread of web", "Make the spread of web ScheduleAnyway"],
    ],
  ])("%s", (_, objects, titles) => {
    const found = mends(textOf(...objects));
    expect(found).toEqual(expect.arrayContaining(titles));
    expect(found.join()).not.toContain("unschedulable");
  });

  it("by its misspelt label first", () => {
    expect(mends(textOf(TWO, deployment("cache", 1), web(near("cahce"))))[0]).toContain("cache");
  });

  it("in a fragment", () => {
    const fragment = `podAntiAffinity:\n  ${REQUIRED}:\n  - topologyKey: kubernetes.io/os\n    labelSelector: { matchLabels: { app: web } }\n`;
    expect(mends(fragment)).toEqual([expect.stringContaining("apart by node"), expect.stringContaining("preferred")]);
  });

  it("in an imported cluster", () => {
    const dump = textOf({ ...CORDONED, spec: TAINTED.spec?.node }, web({}));
    expect(mends("", dump)).toContain("Let web tolerate gpu=yes:NoSchedule");
  });

  it("together with another that has a cause of its own", () => {
    const titles = mends(textOf(TWO, web({ schedulerName: "other" }), deployment("db", 1, ON_SSD)));
    expect(titles).toEqual([expect.stringMatching(/default scheduler, and .*disk=ssd/)]);
  });
});

describe("other troubles are mended", () => {
  const SIX = pool({ count: 6, zones: ["a", "b", "c"] });
  const BY_NODE = { topologySpreadConstraints: [{ ...SPREAD, topologyKey: HOSTNAME }] };

  it.each<[string, object[], string[]]>([
    [
      "a budget that allows no drain",
      [TWO, web({}), budget("web", { minAvailable: 1 })],
      ["Set maxUnavailable of the budget web to 1", "Run 2 replicas of web"],
    ],
    [
      "a rollout that a step applies",
      [TWO, web({}, 2), scenario({ steps: [{ apply: deployment("web", 2, apartFrom("web")) }] })],
      ["Set maxUnavailable of web to 1"],
    ],
    [
      "too many in a zone",
      [SIX, web(BY_NODE, 3), scenario({ expect: [{ maxPerDomain: 1, topologyKey: ZONE }] })],
      ["Spread web evenly over zones"],
    ],
    [
      "too few in a rollout",
      [SIX, web({}, 4), scenario({ steps: [{ restart: { workload: "web" } }], expect: [{ minAvailable: 4 }] })],
      ["Roll web with maxUnavailable 0", "Run 5 replicas of web"],
    ],
    [
      "too few in a drain",
      [TWO, web({}, 4), scenario({ steps: [{ drain: { node: "node-1" } }], expect: [{ minAvailable: 3 }] })],
      ["Give web a disruption budget of minAvailable 3"],
    ],
    [
      "too many nodes",
      [SIX, web({}, 4), scenario({ expect: [{ maxNodes: 1 }] })],
      ["Require the pods of web to share a node"],
    ],
  ])("%s", (_, objects, titles) => {
    expect(mends(textOf(...objects))).toEqual(expect.arrayContaining(titles));
  });

  it("but not by a rule that would make the next rollout stick", () => {
    const text = textOf(SIX, web(BY_NODE, 3), scenario({ expect: [{ maxPerDomain: 1, topologyKey: ZONE }] }));
    expect(mends(text)).not.toContain("Require one pod of web per zone");
  });

  it("and a sound scenario has nothing to mend", () => {
    expect(finish(fixesOf(subjectOf(textOf(SIX, web({}, 3)))))).toMatchObject({ problems: [], fixes: [], tried: 0 });
  });
});

describe("what no edit mends is explained", () => {
  const answer = (...objects: object[]): Answer & Fixes => fix(textOf(TWO, ...objects));
  const mounting = (...names: string[]): object =>
    web({ volumes: names.map((name) => ({ name, persistentVolumeClaim: { claimName: name } })) });
  const claim = (name: string, rest: object): object => ({
    apiVersion: "v1",
    kind: "PersistentVolumeClaim",
    metadata: { name },
    ...rest,
  });
  const boundIn = (zone: string): object[] => [
    { apiVersion: "v1", kind: "PersistentVolume", metadata: { name: zone, labels: { [ZONE]: zone } } },
    claim(zone, { spec: { volumeName: zone } }),
  ];

  it("an unbound claim", () => {
    const { fixes, notes } = answer(claim("data", { status: { phase: "Pending" } }), mounting("data"));
    expect(fixes).toEqual([]);
    expect(notes).toContain("Claim data has no volume that the pod can use.");
  });

  it("volumes in two zones", () => {
    expect(answer(...boundIn("a"), ...boundIn("b"), mounting("a", "b")).notes.slice(1, 3)).toEqual([
      "On node-1: Volume b is in b, and the node is not.",
      "On node-2: Volume a is in a, and the node is not.",
    ]);
  });
});

it("frees a StatefulSet's pod from a node that is down, which is no good end for the odds either", () => {
  const objects = [{ ...web({}, 2), kind: "StatefulSet" }, scenario({ steps: [{ fail: { zone: "a" } }] })];
  expect(fix(textOf(TWO, ...objects))).toMatchObject({
    passed: false,
    problems: [expect.stringContaining("The replacement of web sticks")],
    fixes: [{ title: "Taint node-1 out-of-service" }],
  });
  expect(odds(textOf(TWO, ...objects), { runs: 5 }).passed).toBe(false);
});

it("lets a DaemonSet roll past a node that is down", () => {
  const agent = { ...web({}), kind: "DaemonSet", spec: { ...deployment("web", 1).spec, replicas: undefined } };
  const steps = [{ fail: { zone: "a" } }, { restart: { workload: "web" } }];
  expect(mends(textOf(TWO, agent, scenario({ steps })))).toEqual([
    "Set maxUnavailable of web to 2",
    "Taint node-1 out-of-service",
  ]);
});

it("offers one dose of an idea that two troubles lead to", () => {
  const steps = [{ restart: { workload: "web" } }, { fail: { zone: "a" } }];
  const titles = mends(
    textOf(pool({ count: 3, zones: ["a", "b", "c"] }), web(apartFrom("web"), 3), scenario({ steps })),
  );
  expect(titles.filter((title) => /^Add \d+ nodes?/.test(title))).toHaveLength(1);
});
