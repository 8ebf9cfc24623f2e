import { describe, expect, test } from "vitest";
import { diff } from "../../api/index.ts";
import { apartFrom, ownedBy, pod, podSpec, pool, textOf, workload } from "../../cluster/objects.fixture.ts";
import { startCluster } from "../../cluster/whole-engine.ts";
import { writeDump } from "../../manifest/dumps/dump.ts";
import { strip } from "../../manifest/dumps/strip.ts";
import { finish } from "../../model/task.ts";
import { custom, stored } from "../ending.fixture.ts";
import { ran } from "../fixture.ts";
import { changeBetween, restartOf, rolloutOf } from "./change.ts";

const OWNERS = {
  Deployment: ownedBy("ReplicaSet", "web-5d8f7c9b6d", { app: "web", "pod-template-hash": "5d8f7c9b6d" }),
  StatefulSet: ownedBy("StatefulSet", "web", { app: "web", "controller-revision-hash": "a" }),
};
const specWith = (value) => {
  const spec = podSpec(apartFrom("web"));
  return { ...spec, containers: [{ ...spec.containers[0], env: [{ name: "MODE", value }] }] };
};
const scalerOf = (kind) =>
  custom("autoscaling/v2", "HorizontalPodAutoscaler", "web", {
    scaleTargetRef: { kind, name: "web" },
    minReplicas: 1,
    maxReplicas: 3,
  });
const chartOf = (kind, replicas, value, rest = {}) =>
  textOf(workload(kind, "web", replicas, specWith(value), rest), ...(replicas ? [] : [scalerOf(kind)]));

function replicaSet() {
  const { labels } = OWNERS.Deployment;
  const template = { metadata: { labels }, spec: specWith("slow") };
  const set = workload("ReplicaSet", "web-5d8f7c9b6d", 3, undefined, { selector: { matchLabels: labels }, template });
  return { ...set, metadata: { ...set.metadata, ...ownedBy("Deployment", "web", labels) } };
}

function dumpOf(kind, lists = "the workload") {
  const pods = [0, 1, 2].map((i) => pod(`web-${i}`, { ...specWith("slow"), nodeName: `n-${i + 1}` }, OWNERS[kind]));
  const items = [
    ...(lists === "pods alone" ? [] : [workload(kind, "web", 3, specWith("slow"))]),
    ...(lists === "its ReplicaSet too" ? [replicaSet()] : []),
    ...pods,
  ];
  return writeDump([pool(4), ...items.map((item) => strip(stored(item)))]);
}

/** How many pods the rollout makes, and how many it ends with. */
function played({ objects }) {
  const cluster = startCluster(objects);
  finish(cluster.playScenario());
  const { decisions, pods } = cluster.simulation().outcome;
  return [new Set(decisions.map(({ pod }) => pod)).size, pods.length];
}

describe.each([
  ["Deployment", 3, "the workload"],
  ["Deployment", undefined, "the workload"],
  ["Deployment", 3, "pods alone"],
  ["Deployment", 3, "its ReplicaSet too"],
  ["Deployment", undefined, "its ReplicaSet too"],
  ["StatefulSet", 3, "the workload"],
  ["StatefulSet", undefined, "the workload"],
])("a %s with replicas %s over a stripped dump that lists %s", (kind, replicas, lists) => {
  const changeTo = (after) =>
    changeBetween(...[chartOf(kind, replicas, "slow"), after].map((text) => ran(text, dumpOf(kind, lists)).manifest));

  test("rolls out for a variable alone", () => {
    expect(played(rolloutOf(changeTo(chartOf(kind, replicas, "fast"))))).toEqual([3, 3]);
  });

  test("is restarted for comparison", () => {
    expect(played(restartOf(changeTo(chartOf(kind, replicas, "fast"))))).toEqual([3, 3]);
  });

  test("stays for a change outside its template", () => {
    expect(played(rolloutOf(changeTo(chartOf(kind, replicas, "slow", { minReadySeconds: 5 }))))).toEqual([0, 3]);
  });
});

test.each([3, undefined])("a variable whose rollout sticks fails the gate, with replicas %s", (replicas) => {
  const cluster = dumpOf("Deployment").replace('"count":4', '"count":3');
  const { passed, worse } = diff(chartOf("Deployment", replicas, "slow"), chartOf("Deployment", replicas, "fast"), {
    cluster,
  });
  expect([passed, worse]).toMatchObject([false, [{ message: expect.stringContaining("rollout of web sticks") }]]);
});
