import { expect, it } from "vitest";
import { custom, endingOf } from "../../analysis/ending.fixture.ts";
import { scenario, workload } from "../objects.fixture.ts";

const scaleTargetRef = { kind: "Deployment", name: "web" };
const hpa = custom("autoscaling/v2", "HorizontalPodAutoscaler", "web", {
  scaleTargetRef,
  minReplicas: 3,
  maxReplicas: 6,
});
const keda = (spec, annotations) =>
  custom("keda.sh/v1alpha1", "ScaledObject", "web", { scaleTargetRef: { name: "web" }, ...spec }, { annotations });

it.each([
  [undefined, 3],
  [1, 3],
  [4, 4],
  [9, 6],
  [0, 0],
])("a HorizontalPodAutoscaler takes replicas %s to %i", (replicas, count) => {
  expect(endingOf(hpa, workload("Deployment", "web", replicas)).pods).toHaveLength(count);
});

it.each([
  [{}, undefined, undefined, 1],
  [{ minReplicaCount: 2 }, undefined, 0, 2],
  [{ minReplicaCount: 2, idleReplicaCount: 0 }, undefined, 0, 0],
  [{ minReplicaCount: 2 }, { "autoscaling.keda.sh/paused-replicas": "5" }, 1, 5],
  [{ minReplicaCount: 2 }, { "autoscaling.keda.sh/paused": "true" }, 1, 1],
])(
  "a ScaledObject with %j and %j takes replicas %s to %i, over its own autoscaler",
  (spec, annotations, replicas, count) => {
    expect(endingOf(keda(spec, annotations), hpa, workload("Deployment", "web", replicas)).pods).toHaveLength(count);
  },
);

it("holds an applied workload and a Rollout, and notes a scale that it would undo", () => {
  const web = workload("Deployment", "web", 1);
  expect(endingOf(hpa, scenario({ steps: [{ apply: web }] })).pods).toHaveLength(3);
  const ofRollout = { ...hpa, spec: { ...hpa.spec, scaleTargetRef: { kind: "Rollout", name: "web" } } };
  expect(endingOf(ofRollout, custom("argoproj.io/v1alpha1", "Rollout", "web", web.spec)).pods).toHaveLength(3);
  expect(endingOf(hpa, web, scenario({ steps: [{ scale: { workload: "web", replicas: 9 } }] })).said).toContain(
    "back to 6",
  );
});
