import { describe, expect, test } from "vitest";
import { check, simulate } from "../../api/index.ts";
import { ownedBy, pod, podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

const object = (kind, name, rest, metadata = {}) => ({
  apiVersion: "v1",
  kind,
  metadata: { name, ...metadata },
  ...rest,
});
const quota = (hard, spec = {}, status?) => object("ResourceQuota", "team", { spec: { hard, ...spec }, status });
const range = (limit) => object("LimitRange", "sizes", { spec: { limits: [{ type: "Container", ...limit }] } });
const enforcing = (level, labels = {}) =>
  object("Namespace", "default", {}, { labels: { "pod-security.kubernetes.io/enforce": level, ...labels } });
const restart = scenario({ steps: [{ restart: { workload: "web" } }] });
const web = (replicas, spec = podSpec(), rest = {}) => workload("Deployment", "web", replicas, spec, rest);

function run(...objects) {
  const { pods, steps, diagnostics } = simulate(textOf(pool(3), ...objects));
  expect(diagnostics.filter(({ severity }) => severity === "error")).toEqual([]);
  const warnings = diagnostics.filter(({ severity }) => severity === "warning").map(({ code }) => code);
  return { made: pods.length, stuck: steps.at(-1)!.stuck.map(({ kind, reason }) => `${kind}: ${reason}`), warnings };
}

describe("a quota", () => {
  test("on storage leaves an ephemeral volume unchecked", () => {
    const claim = { accessModes: ["ReadWriteOnce"], resources: { requests: { storage: "5Gi" } } };
    const scratch = web(
      2,
      podSpec({ volumes: [{ name: "tmp", ephemeral: { volumeClaimTemplate: { spec: claim } } }] }),
    );
    const isUnchecked = (limit) =>
      check(textOf(pool(3), limit, scratch)).unchecked.some((one) => JSON.stringify(one).includes("volume tmp count"));
    expect(isUnchecked(quota({ "requests.storage": "6Gi" }))).toBe(true);
    expect(isUnchecked(range({ type: "PersistentVolumeClaim", max: { storage: "1Gi" } }))).toBe(true);
    expect(isUnchecked(quota({ pods: 9 }))).toBe(false);
  });

  test("stops each kind of workload at its cap", () => {
    for (const kind of ["Deployment", "StatefulSet", "ReplicaSet", "DaemonSet"])
      expect(run(quota({ "requests.cpu": 1 }), workload(kind, "web", kind === "DaemonSet" ? undefined : 3))).toEqual({
        made: 2,
        stuck: ["admission: the quota team allows 1 of requests.cpu, with 1 in use, and a new pod needs 500m"],
        warnings: ["admission-refused"],
      });
  });

  test("refuses lone pods in the order of the text", () => {
    const { pods } = simulate(textOf(pool(1), quota({ pods: 2 }), web(1), pod("first"), pod("second")));
    expect(pods.map(({ pod }) => pod).sort()).toEqual(["default/first", "default/web-0"]);
  });

  test("that is used up sticks a rollout, unless an old pod may go first", () => {
    expect(run(quota({ pods: 2 }), web(2), restart).stuck).toEqual([expect.stringMatching(/^rollout: the quota team/)]);
    const yielding = web(2, podSpec(), { strategy: { rollingUpdate: { maxUnavailable: 1 } } });
    expect(run(quota({ pods: 2 }), yielding, restart)).toEqual({ made: 2, stuck: [], warnings: [] });
    expect(check(textOf(pool(3), quota({ pods: 2 }), web(2))).rows[0]!.cells).toMatchObject({
      rollout: { result: "sticks" },
      drain: { result: "finishes" },
      nodeLoss: { result: "finishes" },
    });
  });

  test("lets a refused workload go on when another gives room back", () => {
    const shrink = scenario({ steps: [{ scale: { workload: "old", replicas: 0 } }] });
    expect(run(quota({ pods: 2 }), workload("Deployment", "old", 2), web(2), shrink)).toMatchObject({
      made: 2,
      stuck: [],
    });
  });

  test("needs every container to state what it counts, which a LimitRange can do for them", () => {
    expect(run(quota({ "limits.memory": "8Gi" }), web(1)).stuck).toEqual([
      "admission: the quota team counts limits.memory, which the container app does not state",
    ]);
    expect(run(quota({ "limits.memory": "2Gi" }), range({ default: { memory: "1Gi" } }), web(3)).made).toBe(2);
  });

  test("counts only the pods in its scopes", () => {
    const high = { scopeSelector: { matchExpressions: [{ scopeName: "PriorityClass", operator: "Exists" }] } };
    expect(run(quota({ pods: 0 }, high), web(2)).made).toBe(2);
    expect(run(quota({ pods: 0 }, high), web(2, podSpec({ priorityClassName: "system-node-critical" }))).made).toBe(0);
    expect(run(quota({ pods: 1 }, { scopes: ["BestEffort"] }), web(2)).made).toBe(2);
    expect(run(quota({ pods: 1 }, { scopes: ["NotTerminating"] }), web(2)).made).toBe(1);
  });

  test("believes its status about pods that are not listed, and counts listed ones once", () => {
    const listed = pod("a", podSpec({ nodeName: "n-1" }));
    expect(run(quota({ pods: 4 }, {}, { used: { pods: "3" } }), listed, web(3)).made).toBe(2);
  });

  test("counts a StatefulSet's claims", () => {
    const volumeClaimTemplates = [
      { metadata: { name: "data" }, spec: { resources: { requests: { storage: "10Gi" } } } },
    ];
    const set = workload("StatefulSet", "web", 3, podSpec(), { volumeClaimTemplates });
    expect(run(quota({ "requests.storage": "25Gi" }), set, restart)).toMatchObject({
      made: 2,
      stuck: [expect.stringContaining("allows 25Gi of requests.storage, with 20Gi in use")],
    });
  });
});

test.each([
  [{ max: { cpu: "200m" }, default: { cpu: "200m" } }, "a cpu limit of 200m, below its request of 500m"],
  [{ min: { memory: "1Gi" } }, "allows at least 1Gi of memory, and the container app has a request of 512Mi"],
  [{ default: { cpu: 2 }, maxLimitRequestRatio: { cpu: 2 } }, "2 times the request, and the container app has 4 times"],
  [{ type: "Pod", max: { cpu: 4 } }, "allows at most 4 of cpu, and the pod has no limit"],
])("a LimitRange of %j refuses a pod", (limit, reason) => {
  expect(run(range(limit), web(1))).toMatchObject({ made: 0, stuck: [expect.stringContaining(reason)] });
});

test("a claim or a ReplicaSet that would be refused does not pass in silence", () => {
  const spec = { resources: { requests: { storage: "10Gi" } } };
  const set = workload("StatefulSet", "db", 1, podSpec(), {
    volumeClaimTemplates: [{ metadata: { name: "data" }, spec }],
  });
  expect(run(range({ type: "PersistentVolumeClaim", max: { storage: "5Gi" } }), set).stuck).toEqual([
    "admission: the LimitRange sizes allows claims of at most 5Gi, and one asks for 10Gi",
  ]);
  const claim = object("PersistentVolumeClaim", "data", { spec });
  expect(run(quota({ "requests.storage": "5Gi" }), claim, web(1)).warnings).toEqual(["not-modelled"]);
  expect(run(quota({ "count/replicasets.apps": 1 }), web(1)).warnings).toEqual(["not-modelled"]);
  expect(run(quota({ "count/replicasets.apps": 2, "requests.storage": "10Gi" }), claim, web(1)).warnings).toEqual([]);
});

describe("Pod Security", () => {
  const hardened = {
    securityContext: { runAsNonRoot: true, seccompProfile: { type: "RuntimeDefault" } },
    containers: [
      { name: "app", securityContext: { allowPrivilegeEscalation: false, capabilities: { drop: ["ALL"] } } },
    ],
  };

  test("goes by the namespace's level and version", () => {
    expect(run(enforcing("baseline"), web(1)).made).toBe(1);
    expect(run(enforcing("baseline"), web(1, podSpec({ hostNetwork: true }))).stuck).toEqual([
      "admission: the namespace default enforces the baseline Pod Security level, which forbids host namespaces",
    ]);
    expect(run(enforcing("restricted"), web(1)).made).toBe(0);
    expect(run(enforcing("restricted"), web(1, hardened)).made).toBe(1);
    const early = enforcing("restricted", { "pod-security.kubernetes.io/enforce-version": "v1.7" });
    expect(run(early, web(1, { ...podSpec(), securityContext: { runAsNonRoot: true } })).made).toBe(1);
  });

  test("leaves running pods alone, and stops their successors", () => {
    const stored = { ...ownedBy("StatefulSet", "web", { app: "web" }), creationTimestamp: "2026-01-01T00:00:00Z" };
    const running = (spec) => pod("web-0", { ...podSpec({ nodeName: "n-1" }), ...spec }, stored);
    expect(run(enforcing("restricted"), running({ securityContext: {} })).stuck).toEqual([]);
    expect(run(enforcing("restricted"), running({ securityContext: {} }), restart).made).toBe(0);
    expect(run(enforcing("restricted"), running({}), restart)).toEqual({
      made: 1,
      stuck: [],
      warnings: ["not-modelled"],
    });
  });

  test("stops a DaemonSet's rollout after its first node", () => {
    const agent = (spec) => workload("DaemonSet", "web", undefined, podSpec(spec));
    const change = scenario({ steps: [{ apply: agent({ hostNetwork: true }) }] });
    expect(run(enforcing("baseline"), agent({}), change)).toMatchObject({
      made: 2,
      stuck: [expect.stringMatching(/^rollout/)],
    });
  });
});

test("a RuntimeClass is missing only where others are listed", () => {
  const sandboxed = web(1, podSpec({ runtimeClassName: "gvisor" }));
  const kata = { apiVersion: "node.k8s.io/v1", kind: "RuntimeClass", metadata: { name: "kata" }, handler: "kata" };
  expect(run(sandboxed)).toEqual({ made: 1, stuck: [], warnings: ["unknown-runtime-class"] });
  expect(run(kata, sandboxed)).toEqual({
    made: 0,
    stuck: ["admission: no RuntimeClass is named gvisor"],
    warnings: ["admission-refused"],
  });
});

test("what hangs on the cluster's set-up is warned of, and does not pass", () => {
  const annotations = { "scheduler.alpha.kubernetes.io/node-selector": "team=shop" };
  const selecting = object("Namespace", "default", {}, { annotations });
  expect(run(selecting, web(2)).warnings).toEqual(["namespace-node-selector"]);
  expect(check(textOf(pool(3), selecting, web(2))).passed).toBe(false);

  const gke = { ...pool(1, { node: { labels: { "cloud.google.com/gke-nodepool": "a" } } }), metadata: { name: "g" } };
  const critical = podSpec({ priorityClassName: "system-node-critical" });
  const matchExpressions = [{ scopeName: "PriorityClass", operator: "In", values: ["system-node-critical"] }];
  expect(run(gke, web(1, critical)).warnings).toEqual(["critical-without-quota"]);
  expect(run(gke, web(1, critical), quota({ pods: 9 }, { scopeSelector: { matchExpressions } })).warnings).toEqual([]);
  expect(run(web(1, critical)).warnings).toEqual([]);
  expect(run(gke, workload("Deployment", "kube-system/web", 1, critical)).warnings).toEqual([]);
});
