import { describe, expect, it } from "vitest";
import { HOSTNAME, AUTOSCALER_PREFIX as PREFIX, ZONE } from "../../model/well-known.ts";
import { apartFrom, podSpec, pool, workload } from "../objects.fixture.ts";
import { budget, firstLoop, listedNode, play, removals, running, scaled, spreadOver } from "./autoscaler.fixture.ts";

/** A node that stays, with room for the pods of others. */
const HOME = listedNode("home", {}, { status: { allocatable: { cpu: 64, memory: "64Gi", pods: 110 } } });
const verdictOn = (objects, flags?, node = "n-1") => {
  const { kept, unneeded } = firstLoop([HOME, ...objects], flags);
  return unneeded.includes(node) ? "unneeded" : kept[node]?.reason;
};
const annotated = (key, value, rest = {}) => ({ annotations: { [PREFIX + key]: value }, ...rest });
const SYSTEM = { namespace: "kube-system" };
const OLD = { ...SYSTEM, creationTimestamp: "2024-01-01T00:00:00Z" };
const MIRROR = { annotations: { "kubernetes.io/config.mirror": "x" } };
const volume = (source) => ({ volumes: [{ name: "data", ...source }] });

describe("the reason that a node stays", () => {
  const said = (objects, flags?) => play(objects, flags).autoscalerVerdicts.find(({ nodes }) => nodes.includes("n-1"));
  const gpus = scaled("n", 1, { node: { allocatable: { "nvidia.com/gpu": 1 } } });

  it("is the flag, with scale-down off", () => {
    expect(said([scaled("n", 1)], { scaleDownEnabled: false }).reason).toBe("ScaleDownDisabled");
  });

  it("is the pod that needs no GPU, on a node whose GPUs are idle", () => {
    expect(said([gpus, running("web", "n-1", { cpu: "3" })]).text).toMatch(/^Its GPUs are idle.* left for web\.$/);
  });

  it("names the GPU threshold, where a pod holds the GPU", () => {
    const containers = [{ name: "a", image: "a", resources: { limits: { "nvidia.com/gpu": 1 } } }];
    expect(said([gpus, running("train", "n-1", { spec: { containers } })]).remedy).toContain(
      "scaleDownGpuUtilizationThreshold",
    );
  });

  it("is the longer wait of an unready node, where the GPU is labelled and not offered", () => {
    const labelled = scaled("n", 1, { node: { labels: { "k8s.amazonaws.com/accelerator": "a10g" } } });
    expect(said([labelled]).reason).toBe("NotUnreadyLongEnough");
  });
});

describe("node checks", () => {
  const member = (rest, annotations?) => [
    scaled("n", 0, { selector: { pool: "n" } }),
    listedNode("n-1", { pool: "n" }, rest, annotations),
  ];
  it.each([
    ["unneeded", [scaled("n", 1)]],
    ["NotAutoscaled", [scaled("n", 1, { max: undefined }), scaled("other", 0)]],
    ["NodeGroupMinSizeReached", [scaled("n", 1, { min: 1 }), running("busy", "n-1", { cpu: "4" })]],
    [
      "CurrentlyBeingDeleted",
      member({ spec: { taints: [{ key: "ToBeDeletedByClusterAutoscaler", effect: "NoSchedule" }] } }),
    ],
    ["ScaleDownDisabledAnnotation", member({}, { [`${PREFIX}scale-down-disabled`]: "true" })],
    ["NotUnderutilized", [scaled("n", 1), running("bare", "n-1", { cpu: "3", kind: null })]],
  ])("finds %s", (reason, objects) => {
    expect(verdictOn(objects)).toBe(reason);
  });

  it.each([
    ["half, on 1.34", [{ cpu: "2" }], {}, "unneeded"],
    ["half, on 1.31", [{ cpu: "2" }], { version: "1.31" }, "NotUnderutilized"],
    ["a higher threshold", [{ cpu: "3" }], { scaleDownUtilizationThreshold: 0.8 }, "unneeded"],
    ["a DaemonSet", [{ cpu: "3", kind: "DaemonSet" }], {}, "NotUnderutilized"],
    ["an ignored DaemonSet", [{ cpu: "3", kind: "DaemonSet" }], { ignoreDaemonsetsUtilization: true }, "unneeded"],
    [
      "the room that it leaves",
      [{ cpu: "3", kind: "DaemonSet" }, { cpu: "600m" }],
      { ignoreDaemonsetsUtilization: true },
      "NotUnderutilized",
    ],
    ["a static pod", [{ cpu: "3", kind: null, metadata: MIRROR }], {}, "NotUnderutilized"],
    [
      "an ignored static pod",
      [{ cpu: "3", kind: null, metadata: MIRROR }],
      { ignoreMirrorPodsUtilization: true },
      "unneeded",
    ],
    ["an expendable pod", [{ cpu: "3", kind: null, spec: { priority: -11 } }], {}, "unneeded"],
  ])("measures %s", (_, pods, flags, reason) => {
    expect(verdictOn([scaled("n", 1), ...pods.map((options, at) => running(`p${at}`, "n-1", options))], flags)).toBe(
      reason,
    );
  });

  it("takes the larger of CPU and memory, and on a GPU node only GPUs", () => {
    const sized = (allocatable) => [scaled("n", 1, { node: { allocatable } }), running("p", "n-1")];
    expect(verdictOn(sized({ memory: "600Mi" }))).toBe("NotUnderutilized");
    expect(verdictOn(sized({ memory: "600Mi", "nvidia.com/gpu": 1 }))).toBe("unneeded");
  });
});

describe("pod rules", () => {
  it.each([
    ["a replica", {}, {}, "unneeded"],
    ["a Job's pod", { kind: "Job" }, {}, "unneeded"],
    ["a static pod", { kind: null, metadata: { ...SYSTEM, ...MIRROR } }, {}, "unneeded"],
    ["a pod long terminating", { kind: null, metadata: { deletionTimestamp: "2024-01-01T00:00:00Z" } }, {}, "unneeded"],
    [
      "too few replicas",
      { metadata: annotated("safe-to-evict", "true") },
      { minReplicaCount: 2 },
      "MinReplicasReached",
    ],
    [
      "a DaemonSet pod",
      { kind: "DaemonSet", metadata: SYSTEM, spec: volume({ hostPath: { path: "/" } }) },
      {},
      "unneeded",
    ],
    ["a bare pod", { kind: null, metadata: SYSTEM }, {}, "NotReplicated"],
    [
      "a bare pod that is safe to evict",
      { kind: null, metadata: annotated("safe-to-evict", "true", SYSTEM) },
      {},
      "unneeded",
    ],
    ["a custom controller's pod", { kind: "CloneSet" }, {}, "NotReplicated"],
    ["the same, trusted", { kind: "CloneSet" }, { skipNodesWithCustomControllerPods: false }, "unneeded"],
    ["a new system pod", { metadata: SYSTEM }, {}, "UnmovableKubeSystemPod"],
    ["the same, unprotected", { metadata: SYSTEM }, { skipNodesWithSystemPods: false }, "unneeded"],
    [
      "an old system pod",
      { metadata: annotated("safe-to-evict", "false", OLD), spec: volume({ emptyDir: {} }) },
      {},
      "unneeded",
    ],
    ["the same on 1.31", { metadata: OLD }, { version: "1.31" }, "UnmovableKubeSystemPod"],
    [
      "a pod not safe to evict",
      { metadata: annotated("safe-to-evict", "false"), spec: volume({ emptyDir: {} }) },
      {},
      "NotSafeToEvictAnnotation",
    ],
    ["an emptyDir", { spec: volume({ emptyDir: {} }) }, {}, "LocalStorageRequested"],
    ["a hostPath", { spec: volume({ hostPath: { path: "/" } }) }, {}, "LocalStorageRequested"],
    [
      "the same, unprotected",
      { spec: volume({ hostPath: { path: "/" } }) },
      { skipNodesWithLocalStorage: false },
      "unneeded",
    ],
    ["an emptyDir in memory", { spec: volume({ emptyDir: { medium: "Memory" } }) }, {}, "unneeded"],
    [
      "a volume that may be lost",
      { spec: volume({ emptyDir: {} }), metadata: annotated("safe-to-evict-local-volumes", "tmp,data") },
      {},
      "unneeded",
    ],
  ])("judges %s", (_, options, flags, reason) => {
    expect(verdictOn([scaled("n", 1), running("p", "n-1", options)], flags)).toBe(reason);
  });

  it.each([
    ["1.31", 1, "unneeded"],
    ["1.31", 0, "NotEnoughPdb"],
    ["0.5.2", 1, "UnmovableKubeSystemPod"],
  ])("on %s, a system pod whose budget allows %i gives %s", (version, allowed, reason) => {
    const objects = [
      scaled("n", 1),
      running("dns", "n-1", { metadata: SYSTEM }),
      budget("dns", allowed, "kube-system"),
    ];
    expect(verdictOn(objects, { version })).toBe(reason);
  });
});

describe("the drain simulation", () => {
  const replicas = (nodes, options = {}) =>
    nodes.map((node, at) => running(`web-${at}`, node, { app: "web", ...options }));

  it("names the pod that has nowhere to go", () => {
    const loop = firstLoop([scaled("n", 2), ...replicas(["n-1", "n-2"], { spec: apartFrom("web") })]);
    expect(loop.kept["n-2"]).toEqual({ reason: "NoPlaceToMovePods", pod: "default/web-1" });
  });

  it("takes empty nodes first, and moves nothing to an unneeded or cordoned one", () => {
    const pool = scaled("n", 3, { overrides: { "n-3": { unschedulable: true } } });
    const loop = firstLoop([pool, running("web", "n-1"), running("bare", "n-3", { kind: null })]);
    expect([loop.unneeded, loop.kept["n-1"].reason]).toEqual([["n-2"], "NoPlaceToMovePods"]);
  });

  it("lets moved pods keep their room", () => {
    const objects = [
      scaled("n", 3),
      running("busy", "n-3", { cpu: "2100m" }),
      ...replicas(["n-1", "n-2"], { cpu: "1900m" }),
    ];
    expect(firstLoop(objects).unneeded).toHaveLength(1);
  });

  it("spends a budget across nodes, but not within one", () => {
    const unneeded = (nodes) => firstLoop([HOME, scaled("n", 2), budget("web", 1), ...replicas(nodes)]).unneeded;
    expect([unneeded(["n-1", "n-2"]), unneeded(["n-1", "n-1"])]).toEqual([["n-1"], ["n-1", "n-2"]]);
  });

  it.each([
    ["1.34", {}, "NoPlaceToMovePods"],
    ["1.34", { nodeTaintsPolicy: "Honor" }, "unneeded"],
    ["1.31", { nodeTaintsPolicy: "Honor" }, "NoPlaceToMovePods"],
  ])("on %s with %o counts the drained node as a domain: %s", (version, policy, reason) => {
    const pods = replicas(["n-1", "home"], { spec: spreadOver(HOSTNAME, "web", policy) });
    expect(verdictOn([scaled("n", 1), ...pods], { version })).toBe(reason);
  });

  it.each([
    ["1.34", ["n-1", "n-2"]],
    ["1.31", ["n-2"]],
  ])("on %s an emptied zone leaves %o unneeded", (version, unneeded) => {
    const pods = replicas(["n-1", "n-3"], { spec: spreadOver(ZONE, "web") });
    const objects = [scaled("n", 3, { zones: ["a", "b"] }), running("bare", "n-3", { kind: null }), ...pods];
    expect(firstLoop(objects, { version }).unneeded).toEqual(unneeded);
  });

  it("leaves the run as it would be without it", () => {
    const web = workload("Deployment", "web", 7, podSpec(spreadOver(ZONE, "web")));
    const [tried, plain] = [10, undefined].map((max) =>
      play([scaled("n", 6, { zones: ["a", "b"], max }), web], {}, [{ restart: { workload: "web" } }]),
    );
    expect(tried.autoscaler[0].unneeded.length).toBeGreaterThan(0);
    expect([tried.decisions, tried.explain(9)]).toEqual([plain.decisions, plain.explain(9)]);
  });
});

describe("timers", () => {
  const HOUR = [{ wait: "1h" }];
  const web = (replicas) => workload("Deployment", "web", replicas, podSpec({}, "3"));
  const scale = (replicas) => ({ scale: { workload: "web", replicas } });

  it("removes nothing until time passes", () => {
    const size = (steps, flags = {}) => play([scaled("n", 2)], flags, steps).nodes.length;
    expect([
      size([], { scaleDownUnneededTime: "0s" }),
      size([{ wait: "9m" }]),
      size([{ wait: "9m" }, { wait: "1m" }]),
    ]).toEqual([2, 2, 0]);
    expect(size(HOUR, { scaleDownEnabled: false })).toBe(2);
  });

  it("restarts every clock after a halt", () => {
    const outage = [{ fail: { zone: "a" } }, { wait: "1m" }, { recover: { zone: "a" } }];
    const run = play([pool(4, { zones: ["a"] }), scaled("m", 1)], {}, [{ wait: "5m" }, ...outage, ...HOUR]);
    expect(removals(run)).toEqual({ "m-1": 960 });
  });

  it("restarts the clock of a node that was needed meanwhile", () => {
    expect(removals(play([scaled("n", 1), web(0)], {}, [{ wait: "9m" }, scale(1), scale(0), ...HOUR]))).toEqual({
      "n-1": 1140,
    });
  });

  it("waits longer for a node that is down", () => {
    expect(removals(play([scaled("n", 2)], {}, [{ fail: { node: "n-1" } }, ...HOUR]))).toEqual({
      "n-1": 1200,
      "n-2": 600,
    });
  });

  it("postpones removal after an addition, without stopping the clock", () => {
    const small = scaled("small", 1, { node: { allocatable: { cpu: 1 } } });
    expect(removals(play([small, scaled("n", 0), web(0)], {}, [{ wait: "5m" }, scale(1), ...HOUR]))).toEqual({
      "small-1": 900,
    });
  });

  it("removes ten empty nodes a loop, down to the min", () => {
    const times = Object.values(removals(play([scaled("n", 14, { min: 2, max: 20 })], {}, HOUR)));
    expect(times).toEqual([...Array(10).fill(600), 610, 610]);
  });

  it.each([
    [{}, 610],
    [{ scaleDownDelayAfterDelete: "2m" }, 720],
  ])("with %o drains the second node at %i, and the pods come back", (flags, second) => {
    const run = play([HOME, scaled("n", 2), running("a", "n-1"), running("b", "n-2")], flags, HOUR);
    expect([removals(run), run.pods.map(({ node }) => node)]).toEqual([
      { "n-1": 600, "n-2": second },
      ["home", "home"],
    ]);
  });

  it("stops at the cluster's floor", () => {
    const run = play([scaled("n", 3)], { coresTotal: "5:100" }, HOUR);
    expect([run.nodes.length, run.autoscalerVerdicts[0].reason]).toEqual([2, "MinimalResourceLimitExceeded"]);
  });

  it("leaves a node alone for five minutes after it could not be emptied", () => {
    const run = play([scaled("n", 1), running("bare", "n-1", { kind: null })], {}, [
      { wait: "7m" },
      { delete: { pod: "bare" } },
      ...HOUR,
    ]);
    expect([run.autoscaler[1].kept["n-1"].reason, removals(run)]).toEqual(["RecentlyUnremovable", { "n-1": 1200 }]);
  });

  it.each([
    ["1.34", { "n-1": 4200 }],
    ["1.31", {}],
  ])("on %s a system pod lets its node go at %o", (version, expected) => {
    const objects = [HOME, scaled("n", 1), running("dns", "n-1", { metadata: SYSTEM })];
    expect(removals(play(objects, { version }, [{ wait: "8000h" }]))).toEqual(expected);
  });

  it("steers new pods away from an unneeded node with a soft taint", () => {
    const run = play([HOME, scaled("n", 1), web(0)], {}, [{ wait: "1m" }, scale(1)]);
    expect(run.explain(0).nodes.map(({ scores }) => scores.TaintToleration.weighted)).toEqual([300, 0]);
  });

  it("obeys a budget when it really evicts, and gives up on a removal that always fails", () => {
    const stubborn = running("p", "n-1", { metadata: annotated("safe-to-evict", "true") });
    const run = play([HOME, scaled("n", 1), stubborn, budget("p", 0)], {}, [{ wait: "8000h" }]);
    expect(run.pods).toMatchObject([{ pod: "default/p", node: "n-1" }]);
    expect(run.diagnostics.map(({ code }) => code)).toContain("autoscaler-unsettled");
  });

  it("grows again from zero, under a new name", () => {
    const run = play([scaled("n", 1), web(0)], {}, [...HOUR, scale(1)]);
    expect(run.pods).toMatchObject([{ node: "n-2" }]);
  });
});
