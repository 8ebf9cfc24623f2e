// Fixes that must hold on a cluster that already runs, and not only on one that starts afresh.
import { expect, test } from "vitest";
import { check, fix } from "../../api/answers.ts";
import { ownedBy, pod, podSpec, pool, scenario, textOf, workload } from "../../cluster/objects.fixture.ts";

const titlesOf = (...objects) => fix(textOf(...objects)).fixes.map(({ title }) => title);
const object = (kind, name, rest, metadata = {}) => ({
  apiVersion: "v1",
  kind,
  metadata: { name, ...metadata },
  ...rest,
});
const quota = (hard) => object("ResourceQuota", "team", { spec: { hard } });
const web = workload("Deployment", "web", 2);

test("a DaemonSet's pod on a full node is offered priority, and never another node", () => {
  const full = workload("Deployment", "work", 2, podSpec({}, "4"));
  const spare = { ...pool(1, { node: { allocatable: { cpu: 9 } } }), metadata: { name: "spare" } };
  const titles = titlesOf(pool(1), spare, full, workload("DaemonSet", "logs"));
  expect(titles).toEqual(["Give logs a higher priority"]);
});

test("a StatefulSet that is stuck on a bad revision is offered the deletion of its pod", () => {
  const queue = (cpu) => workload("StatefulSet", "queue", 2, podSpec({}, cpu));
  const { problems, fixes } = fix(textOf(pool(3), queue("40"), scenario({ steps: [{ apply: queue("1") }] })));
  expect(problems[0]).toContain("until it is deleted");
  expect(fixes[0]!.title).toBe("Delete the pod queue-0");
  expect(check(fixes[0]!.text).passed).toBe(true);
});

test("an edit to a StatefulSet whose listed pod is Pending comes with that pod's deletion", () => {
  const listed = pod("queue-0", podSpec({}, "5"), ownedBy("StatefulSet", "queue", { app: "queue" }));
  expect(titlesOf(pool(2), workload("StatefulSet", "queue", 1, podSpec({}, "5")), listed)).toContainEqual(
    expect.stringMatching(/lower the cpu request to .*, and delete the pod queue-0$/),
  );
});

test("a rollout against a full quota is offered no surge, or a larger quota", () => {
  expect(titlesOf(pool(3), quota({ "requests.cpu": 1 }), web).slice(0, 2)).toEqual([
    "Roll web with maxSurge: 0",
    "In the quota team, raise requests.cpu to 1500m",
  ]);
});

test("pods that are refused are offered what the refusing object asks for", () => {
  expect(titlesOf(pool(3), quota({ pods: 1, cpu: 1 }), web)).toEqual([
    "In the quota team, raise pods to 3 and cpu to 1500m",
  ]);
  expect(titlesOf(pool(3), quota({ "limits.cpu": 9 }), web)).toEqual(["In web, limit cpu to what is requested"]);
  const range = object("LimitRange", "sizes", { spec: { limits: [{ type: "Container", min: { memory: "1Gi" } }] } });
  expect(titlesOf(pool(3), range, web)).toEqual(["In web, set the memory request of app to 1Gi"]);
  const labels = { "pod-security.kubernetes.io/enforce": "restricted" };
  expect(titlesOf(pool(3), object("Namespace", "default", {}, { labels }), web)).toEqual([
    "Give web the securityContext that the restricted level asks for",
    "Enforce the baseline level in the namespace default",
  ]);
});
