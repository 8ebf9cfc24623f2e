import { describe, expect, it } from "vitest";
import { HOSTNAME, PREFERRED, ZONE } from "../../model/well-known.ts";
import { apartFrom, configuration, pod, podSpec, pool, workload } from "../objects.fixture.ts";
import { firstLoop, listedNode, play, running, scaled, spreadOver } from "./autoscaler.fixture.ts";

const web = (replicas, cpu = "3", spec = {}) => workload("Deployment", "web", replicas, podSpec(spec, cpu));
const agent = (cpu, spec = {}) => workload("DaemonSet", "agent", undefined, podSpec(spec, cpu));
const refusal = (objects, flags?) => Object.values(firstLoop(objects, flags).noScaleUp)[0];
const pending = ({ pods }) => pods.filter(({ node }) => node === null).length;
const sized = (name, cpu, spec = {}) => scaled(name, 0, { node: { allocatable: { cpu } }, ...spec });

describe("which pods", () => {
  it("does nothing without a max", () => {
    const run = play([pool(1), web(2)]);
    expect([run.autoscaler, run.autoscalerVerdicts, pending(run)]).toEqual([[], undefined, 1]);
  });

  it("adds nodes, on which the scheduler then places the pods", () => {
    const run = play([scaled("n", 1), web(3)]);
    expect(run.autoscaler[0]).toMatchObject({ scaleUp: { n: 2 }, added: ["n-2", "n-3"], unneeded: [], kept: {} });
    expect(pending(run)).toBe(0);
  });

  it.each([
    [-10, { n: 1 }],
    [-11, {}],
  ])("with priority %i adds %o", (priority, scaleUp) => {
    const loop = firstLoop([scaled("n", 1), web(2, "3", { priority })]);
    expect([loop.scaleUp, loop.noScaleUp]).toEqual([scaleUp, {}]);
  });

  it("adds none for a DaemonSet pod or a gated one", () => {
    const gated = pod("gated", podSpec({ schedulingGates: [{ name: "hold" }] }, "3"));
    const run = play([scaled("n", 1), web(1), agent("2"), gated]);
    expect([pending(run), run.nodes.length, run.autoscaler[0].noScaleUp]).toEqual([2, 1, {}]);
  });

  it("adds none for a pod that fits once expendable pods are overlooked", () => {
    const filler = running("filler", "n-1", { cpu: "3", spec: { priority: -20 } });
    const run = play([scaled("n", 1), filler, web(1, "3", { preemptionPolicy: "Never" })]);
    expect([pending(run), run.nodes.length]).toEqual([1, 1]);
  });

  it("adds none for a pod whose victims are on their way out", () => {
    const victim = running("victim", "n-1", {
      cpu: "3",
      kind: null,
      metadata: { deletionTimestamp: "2026-12-01T00:00:00Z" },
    });
    const waiting = pod("waiting", podSpec({}, "3"), {}, { nominatedNodeName: "n-1" });
    expect(play([scaled("n", 1), victim, waiting]).nodes).toHaveLength(1);
  });

  it("does not read the scheduler's configuration", () => {
    const term = { matchExpressions: [{ key: "absent", operator: "Exists" }] };
    const addedAffinity = { requiredDuringSchedulingIgnoredDuringExecution: { nodeSelectorTerms: [term] } };
    const run = play([
      scaled("n", 1),
      configuration({ pluginConfig: [{ name: "NodeAffinity", args: { addedAffinity } }] }),
      web(1),
    ]);
    expect([pending(run), run.nodes.length]).toEqual([1, 1]);
  });

  it("adds none for a soft rule", () => {
    const podAffinityTerm = { labelSelector: { matchLabels: { app: "web" } }, topologyKey: HOSTNAME };
    const affinity = { podAntiAffinity: { [PREFERRED]: [{ weight: 100, podAffinityTerm }] } };
    const soft = { affinity, ...spreadOver(HOSTNAME, "web", { whenUnsatisfiable: "ScheduleAnyway" }) };
    expect(firstLoop([scaled("n", 0), web(4, "1", soft)]).scaleUp).toEqual({ n: 1 });
  });
});

describe("the template node", () => {
  it.each([0, 1])("carries its DaemonSets, in a pool of %i", (count) => {
    const run = play([scaled("n", count), agent("500m"), web(4, "2")]);
    expect([run.autoscaler[0].scaleUp, pending(run)]).toEqual([{ n: 4 - count }, 0]);
  });

  it("carries its sample's static pods", () => {
    const mirror = running("proxy", "n-1", {
      cpu: "2",
      kind: null,
      metadata: { annotations: { "kubernetes.io/config.mirror": "x" } },
    });
    expect(refusal([scaled("n", 1), mirror, web(1)])).toBe("pod didn't trigger scale-up: 1 Insufficient cpu");
  });

  it.each([
    [{}, undefined, 1],
    [{ forceDs: true }, undefined, 2],
    [{}, "system-node-critical", 2],
    [{ version: "1.31" }, "system-node-critical", 1],
  ])("with %o and a missing DaemonSet of class %s needs %i", (flags, priorityClassName, nodes) => {
    const full = running("full", "n-1", { cpu: "4", spec: { priority: 2_000_001_000 } });
    const objects = [scaled("n", 1), full, agent("1", { priorityClassName }), web(2, "2")];
    expect(firstLoop(objects, flags).scaleUp).toEqual({ n: nodes });
  });

  it.each([
    ["node.kubernetes.io/disk-pressure", {}],
    ["startup-taint.cluster-autoscaler.kubernetes.io/cni", {}],
    ["cni", { startupTaint: ["cni"] }],
    ["repair", { statusTaint: ["repair"] }],
  ])("loses the taint %s", (key, flags) => {
    const node = listedNode("old", { pool: "n" }, { spec: { taints: [{ key, effect: "NoSchedule" }] } });
    expect(pending(play([scaled("n", 0, { selector: { pool: "n" } }), node, web(1)], flags))).toBe(0);
  });

  it.each([
    ["1.34", "pod didn't trigger scale-up: 1 node(s) had untolerated taint(s)"],
    ["1.31", "pod didn't trigger scale-up: 1 node(s) had untolerated taint {team: db}"],
    ["0.5.2", "pod didn't trigger scale-up (it wouldn't fit if a new node is added)"],
  ])("keeps other taints, as %s says", (version, message) => {
    const taints = [{ key: "team", value: "db", effect: "NoSchedule" }];
    expect(refusal([scaled("n", 1, { node: { taints } }), web(1)], { version })).toBe(message);
  });

  it("copies a label that only its sample has, though the real node comes without it", () => {
    const nodes = [listedNode("a", { pool: "n", role: "db" }), listedNode("b", { pool: "n" })];
    const size = (sample) => {
      const run = play([
        scaled("n", 0, { selector: { pool: "n" }, max: 3, sample }),
        ...nodes,
        web(2, "3", { nodeSelector: { role: "db" } }),
      ]);
      return [run.nodes.length, pending(run)];
    };
    expect([size(undefined), size("a")]).toEqual([
      [2, 1],
      [3, 1],
    ]);
  });

  it.each([
    ["1.34", "n-1", 0],
    ["0.5.2", "n-1", 1],
    ["0.5.2", "n-3", 0],
  ])("on %s, copied from %s, leaves %i of a quorum Pending", (version, sample, left) => {
    const objects = [scaled("n", 3, { sample }), running("batch", "n-3", { cpu: "4" }), web(3, "1", apartFrom("web"))];
    expect(pending(play(objects, { version }))).toBe(left);
  });
});

describe("the estimate", () => {
  it("packs the largest pods first", () => {
    const small = workload("Deployment", "small", 2, podSpec({}, "1"));
    expect(firstLoop([scaled("n", 0), small, web(2)]).scaleUp).toEqual({ n: 2 });
  });

  it("takes a node for each pod that keeps to its own", () => {
    expect(firstLoop([scaled("n", 0), web(7, "100m", apartFrom("web"))]).scaleUp).toEqual({ n: 7 });
  });

  it("admits one pod a zone, a loop at a time, and counts groups when it refuses", () => {
    const run = play([scaled("n", 0, { zones: ["a", "b"] }), web(3, "1", apartFrom("web", { topologyKey: ZONE }))]);
    expect(run.autoscaler.map(({ scaleUp }) => scaleUp)).toEqual([{ n: 1 }, { n: 1 }, {}]);
    expect(run.autoscaler[2].noScaleUp).toEqual({
      "default/web-2": "pod didn't trigger scale-up: 2 node(s) didn't match pod anti-affinity rules",
    });
  });

  it.each([
    ["1.34", 3],
    ["1.31", 4],
  ])("on %s takes %i nodes for hostname spread", (version, nodes) => {
    const spread = spreadOver(HOSTNAME, "web", { minDomains: 3 });
    expect(firstLoop([scaled("n", 0), web(5, "100m", spread)], { version }).scaleUp).toEqual({ n: nodes });
  });

  it("opens at most a thousand nodes a loop", () => {
    const run = play([scaled("n", 0, { max: 2000 }), web(1002)]);
    expect(run.autoscaler.map(({ scaleUp }) => scaleUp.n)).toEqual([1000, 2, undefined]);
  });
});

describe("limits", () => {
  it.each([
    [{ max: 2 }, {}, "1 max node group size reached"],
    [{}, { maxNodesTotal: 2 }, "max total nodes in cluster reached"],
    [{}, { coresTotal: "0:11" }, "1 max cluster cpu limit reached"],
    [{}, { memoryTotal: "0:32" }, "1 max cluster memory limit reached"],
  ])("grows part of the way under %o and %o", (spec, flags, reason) => {
    const [first, second] = play([scaled("n", 1, spec), web(4)], flags).autoscaler;
    expect([first.scaleUp, first.noScaleUp]).toEqual([{ n: 1 }, {}]);
    expect(second.noScaleUp["default/web-3"]).toBe(`pod didn't trigger scale-up: ${reason}`);
  });

  it.each([
    ["cordoned", { unschedulable: true }],
    ["short of disk", { taints: [{ key: "node.kubernetes.io/disk-pressure", effect: "NoSchedule" }] }],
  ])("does not count a node that is %s towards maxNodesTotal", (_, spec) => {
    const run = play([scaled("n", 1), listedNode("idle", {}, { spec }), web(4)], { maxNodesTotal: 2 });
    expect([run.nodes.length, pending(run)]).toEqual([3, 2]);
  });

  it("holds the pool, not the cluster, to maxNodesTotal when topping up", () => {
    const flags = { enforceNodeGroupMinSize: true, maxNodesTotal: 3 };
    expect(play([listedNode("other", {}), scaled("n", 1, { min: 5 })], flags).nodes).toHaveLength(4);
  });

  it("tops a pool up to its min only when told to", () => {
    const size = (flags) => play([scaled("n", 1, { min: 3 })], flags).nodes.length;
    expect([size({}), size({ enforceNodeGroupMinSize: true })]).toEqual([1, 3]);
  });

  it("adds no node in a zone that is down, until it recovers", () => {
    const objects = [scaled("n", 2, { zones: ["a", "b"] }), web(0, "3", { nodeSelector: { [ZONE]: "a" } })];
    const steps = [{ fail: { zone: "a" } }, { scale: { workload: "web", replicas: 2 } }];
    expect(play(objects, {}, steps).autoscaler.at(-1).noScaleUp["default/web-0"]).toContain(
      "1 in backoff after failed scale-up",
    );
    expect(pending(play(objects, {}, [...steps, { recover: { zone: "a" } }]))).toBe(0);
  });

  it("skips an unhealthy group, and halts in an unhealthy cluster", () => {
    const status = { allocatable: { cpu: 1, pods: 1 }, conditions: [{ type: "Ready", status: "False" }] };
    const down = ["a", "b", "c", "d"].map((name) => listedNode(name, { pool: "m" }, { status }));
    const objects = [
      scaled("m", 0, { selector: { pool: "m" } }),
      ...down,
      web(1, "3", { nodeSelector: { pool: "m" } }),
    ];
    expect(refusal([...objects, pool(6)])).toBe("pod didn't trigger scale-up: 1 not ready for scale-up");
    expect(play(objects).autoscalerVerdicts).toMatchObject([{ text: expect.stringContaining("does nothing") }]);
  });

  it.each([
    ["1.34", 3, 0, false],
    ["1.34", 9, 11, false],
    ["1.34", 10, 11, true],
    ["0.5.2", 4, 9, false],
    ["0.5.2", 4, 8, true],
  ])("on %s, with %i nodes unready and %i ready, halts: %s", (version, unready, ready, halts) => {
    const taints = [{ key: "node.kubernetes.io/network-unavailable", effect: "NoSchedule" }];
    const { autoscalerVerdicts } = play([pool(unready, { node: { taints } }), scaled("m", ready)], { version });
    expect(autoscalerVerdicts.some(({ text }) => text.includes("does nothing"))).toBe(halts);
  });
});

describe("expanders", () => {
  const pools = [sized("small", 3, { max: 2 }), sized("medium", 8), sized("large", 32)];
  it.each([
    [{}, { small: 2 }],
    [{ expander: "least-nodes" }, { large: 1 }],
    [{ expander: "most-pods,least-nodes" }, { large: 1 }],
    [{ expander: "priority", priorities: { 10: [".*"], 20: ["^med"] } }, { medium: 2 }],
    [{ expander: "priority,least-nodes", priorities: { 10: ["none"] } }, { large: 1 }],
  ])("%o picks %o", (flags, scaleUp) => {
    expect(firstLoop([...pools, web(4)], flags).scaleUp).toEqual(scaleUp);
  });

  it("leaves the choice to the seed on 1.31", () => {
    const picks = Array.from({ length: 20 }, (_, seed) =>
      Object.keys(firstLoop([...pools, web(4)], { version: "1.31" }, seed).scaleUp),
    );
    expect(new Set(picks.flat())).toEqual(new Set(["small", "medium", "large"]));
  });
});

describe("balancing", () => {
  const flags = { balanceSimilarNodeGroups: true };
  it("deals nodes to the smallest similar group, beyond the winner's own max", () => {
    expect(firstLoop([scaled("a", 2, { max: 4 }), scaled("b", 0, { max: 3 }), web(6)], flags).scaleUp).toEqual({
      a: 1,
      b: 3,
    });
  });

  it("takes a listed node to have the os and arch that it leaves out", () => {
    const labels = { "kops.k8s.io/instancegroup": "a" };
    const objects = [scaled("a", 0, { selector: labels }), listedNode("old", labels), scaled("b", 0), web(4)];
    expect(firstLoop(objects, flags).scaleUp).toEqual({ a: 1, b: 2 });
  });

  it("is off by default", () => {
    expect(Object.values(firstLoop([scaled("a", 0), scaled("b", 0), web(4)]).scaleUp)).toEqual([4]);
  });

  it.each([
    [{ allocatable: { memory: "16200Mi" } }, 2],
    [{ allocatable: { memory: "15Gi" } }, 1],
    [{ allocatable: { cpu: "4100m" } }, 1],
    [{ labels: { disk: "ssd" } }, 1],
    [{ labels: { "eks.amazonaws.com/nodegroup": "b" } }, 2],
    [{ labels: { lifecycle: "spot" } }, 2],
    [{ labels: { "kubernetes.azure.com/node-image-version": "2" } }, 2],
    [{ labels: { "cloud.google.com/gke-nodepool": "b" } }, 1],
    [{ taints: [{ key: "team", effect: "NoSchedule" }] }, 1],
  ])("beside a pool of %o grows %i", (node, pools) => {
    expect(Object.keys(firstLoop([scaled("a", 0), scaled("b", 0, { node }), web(4)], flags).scaleUp)).toHaveLength(
      pools,
    );
  });

  it.each([
    ["1.34", 2],
    ["1.31", 1],
  ])("on %s grows %i of two pools with different AWS zone ids", (version, grown) => {
    const pools = ["a", "b"].map((id) => scaled(id, 0, { node: { labels: { "topology.k8s.aws/zone-id": id } } }));
    expect(Object.keys(firstLoop([...pools, web(4)], { ...flags, version }).scaleUp)).toHaveLength(grown);
  });

  it("takes the groups of one Azure pool to be similar, whatever their size", () => {
    const ofSize = (name, cpu) => scaled(name, 0, { node: { labels: { agentpool: "one" }, allocatable: { cpu } } });
    expect(firstLoop([ofSize("a", 4), ofSize("b", 5), web(4)], flags).scaleUp).toEqual({ a: 2, b: 2 });
  });

  it("keeps the zones of one pool within its max", () => {
    expect(play([scaled("n", 0, { zones: ["a", "b", "c"], max: 4 }), web(9)], flags).nodes).toHaveLength(4);
  });
});
