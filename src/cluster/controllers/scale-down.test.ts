import { expect, it } from "vitest";
import { simulate } from "../../api/index.ts";
import { DELETION_COST } from "../../model/well-known.ts";
import { ownedBy, pod, podSpec, pool, scenario, textOf } from "../objects.fixture.ts";

function replica(name: string, nodeName: string, { cost = "0", status = {} } = {}): object {
  const metadata = { ...ownedBy("ReplicaSet", "web", { app: "web" }), annotations: { [DELETION_COST]: cost } };
  return pod(name, podSpec({ nodeName }), metadata, status);
}

it("lets a later rank decide only among pods that the earlier ones leave tied", () => {
  const restarted = { containerStatuses: [{ name: "app", restartCount: 3 }] };
  const pods = [
    replica("dear", "n-1", { cost: "9", status: restarted }),
    replica("plain", "n-1"),
    replica("restarted", "n-1", { status: restarted }),
    replica("cheap", "n-1", { cost: "-1" }),
    replica("unready", "n-1", { cost: "99", status: { conditions: [{ type: "Ready", status: "False" }] } }),
  ];
  const left = (replicas: number): string[] =>
    simulate(textOf(pool(1), ...pods, scenario({ steps: [{ scale: { workload: "web", replicas } }] }))).pods.map(
      ({ pod }) => pod,
    );
  const names = ["dear", "plain", "restarted", "cheap"].map((name) => `default/${name}`);
  for (const replicas of [1, 2, 3, 4]) expect(left(replicas)).toEqual(names.slice(0, replicas));
});
