import { describe, expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { apartFrom, ownedBy, pod, podSpec, pool, scenario, textOf, workload } from "../objects.fixture.ts";

const HASH = "5d8f7c9b6d";
const replica = (suffix, spec, status) =>
  pod(
    `web-${HASH}-${suffix}`,
    spec,
    ownedBy("ReplicaSet", `web-${HASH}`, { app: "web", "pod-template-hash": HASH }),
    status,
  );
const running = ["n-1", "n-2"].map((nodeName, i) => replica(`x${i}`, podSpec({ nodeName })));
const namesOf = ({ pods }) => pods.map(({ pod }) => pod.replace("default/", ""));

describe("a Deployment over its listed pods", () => {
  it("does not double them", () => {
    const run = simulate(textOf(pool(3), workload("Deployment", "web", 2), ...running));
    expect(run.decisions).toEqual([]);
    expect(run.pods.map(({ workload }) => workload)).toEqual(["web", "web"]);
  });

  it("adds what is missing, and replaces a finished pod", () => {
    const failed = replica("old", podSpec({ nodeName: "n-3" }, "4"), { phase: "Failed" });
    const run = simulate(textOf(pool(3), workload("Deployment", "web", 3), ...running, failed));
    expect(run.decisions).toEqual([{ pod: "default/web-0", node: "n-3" }]);
  });

  it.each([
    ["a rule", podSpec(apartFrom("web"))],
    ["a request", podSpec({}, "600m")],
    ["an image", podSpec({}, "500m", "app:2")],
  ])("rolls them when %s differs", (_, spec) => {
    expect(namesOf(simulate(textOf(pool(3), ...running, workload("Deployment", "web", 2, spec))))).toEqual([
      "web-0",
      "web-1",
    ]);
  });

  it("leaves them when only spelling and injections differ", () => {
    const { containers } = podSpec({}, "0.5");
    const injected = podSpec({
      nodeName: "n-1",
      containers: [...containers, { name: "proxy", image: "proxy:1" }],
      tolerations: [{ key: "gpu", operator: "Exists" }],
    });
    expect(simulate(textOf(pool(2), replica("x", injected), workload("Deployment", "web", 1))).decisions).toEqual([]);
  });

  it("does not take a pod that only has its labels", () => {
    const run = simulate(
      textOf(
        pool(2),
        pod("web-0", podSpec({ nodeName: "n-1" }), { labels: { app: "web" } }),
        workload("Deployment", "web", 1),
      ),
    );
    expect(run.pods).toMatchObject([
      { pod: "default/web-0", workload: null },
      { pod: "default/web-1", workload: "web" },
    ]);
  });
});

describe("an owner that is not listed", () => {
  const stepped = (steps, ...pods) => simulate(textOf(scenario({ steps }), pool(3), ...pods));

  it("is a Deployment that steps can name", () => {
    expect(
      namesOf(stepped([{ restart: { workload: "web" } }, { scale: { workload: "web", replicas: 3 } }], ...running)),
    ).toEqual(["web-0", "web-1", "web-2"]);
  });

  it("keeps revisions apart by their own hash after a restart", () => {
    const matchExpressions = [{ key: "pod-template-hash", operator: "In", values: [HASH] }];
    const merged = apartFrom("web", {
      labelSelector: { matchLabels: { app: "web" }, matchExpressions },
      matchLabelKeys: ["pod-template-hash"],
    });
    const run = stepped(
      [{ restart: { workload: "web" } }, { scale: { workload: "web", replicas: 4 } }],
      replica("x", podSpec({ nodeName: "n-1", ...merged })),
    );
    expect(run.pods.filter(({ node }) => !node)).toHaveLength(1);
  });

  it("is a StatefulSet of just the listed ordinals", () => {
    const member = pod("db-2", podSpec({ nodeName: "n-1" }), ownedBy("StatefulSet", "db", { app: "db" }));
    const run = stepped([{ drain: { node: "n-1" } }], member);
    expect(run.pods).toMatchObject([{ pod: "default/db-2", node: expect.stringMatching(/n-[23]/) }]);
  });

  it("is a DaemonSet that stays off the listed nodes that lack it", () => {
    const agent = pod("agent-x", podSpec({ nodeName: "n-2" }), ownedBy("DaemonSet", "agent", { app: "agent" }));
    expect(stepped([{ delete: { pod: "agent-x" } }], agent).pods).toEqual([
      { pod: "default/agent-0", workload: "agent", node: "n-2" },
    ]);
  });
});

it("runs as many of a Job's pods as are still needed", () => {
  const job = (rest, status) => ({
    ...workload("Job", "j", undefined, { ...podSpec(), restartPolicy: "Never" }, rest),
    status,
  });
  const count = (...args) => simulate(textOf(pool(1), job(...args))).pods.length;
  expect([count({}), count({ parallelism: 4, completions: 5 }, { succeeded: 3 }), count({ suspend: true })]).toEqual([
    1, 2, 0,
  ]);
});

it("says whether a Pending pod's own message agrees, across wordings", () => {
  const tainted = pool(2, { node: { taints: [{ key: "gpu", value: "yes", effect: "NoSchedule" }] } });
  const agrees = (body) => {
    const conditions = [{ type: "PodScheduled", status: "False", message: `0/2 nodes are available: ${body}.` }];
    return simulate(textOf(tainted, pod("p", podSpec(), {}, { phase: "Pending", conditions }))).observations[0].agrees;
  };
  expect(
    agrees(
      "2 node(s) had untolerated taint {gpu: yes}. preemption: 0/2 nodes are available: 2 Preemption is not helpful for scheduling",
    ),
  ).toBe(true);
  expect(agrees("2 node(s) had taint {example.com/gpu: yes}, that the pod didn't tolerate")).toBe(true);
  expect(agrees("2 Insufficient cpu")).toBe(false);
});

it("names a listed pod's node when that is missing", () => {
  const { diagnostics } = simulate(textOf(pool(1), pod("p", podSpec({ nodeName: "elsewhere" }))));
  expect(diagnostics).toMatchObject([{ severity: "warning", message: expect.stringContaining("elsewhere"), line: 3 }]);
});
