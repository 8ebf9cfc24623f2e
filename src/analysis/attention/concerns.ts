// What needs attention when a run ends. Nothing is tried: that is for the safety check.
import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { driftOf } from "../drift/drift.ts";
import { findingKey } from "../findings/finding.ts";
import { findingsOf } from "../findings/findings.ts";
import { FailingRun } from "../fixes/remedies/failing-run.ts";
import { workloadKey } from "../run/placement.ts";
import type { Concern, ConcernKind } from "./concern.ts";
import { idleRules } from "./idle-rules.ts";
import { singlePoints } from "./single-points.ts";

const WORST_FIRST: readonly ConcernKind[] = ["fault", "drift", "rule", "one-node", "one-zone", "budget", "one-replica"];

function faults({ manifest, simulation, clusterState }: FailingRun): Concern<"fault">[] {
  const pods = new Map(clusterState.pods.map((pod) => [pod.key, pod]));
  const workloads = new Map(simulation.timeline().workloads.map((record, at) => [workloadKey(record), at]));
  return findingsOf(manifest.objects, simulation).map((finding) => {
    const pod = pods.get(finding.pods[0] ?? "");
    const workload = pod?.workload ?? workloads.get(finding.subject);
    return { kind: "fault", key: findingKey(finding), workload, pod: pod?.index, finding };
  });
}

function drifts({ simulation, clusterState }: FailingRun): Concern<"drift">[] {
  const { workloads } = simulation.timeline();
  return driftOf(clusterState).map((drift) => {
    const { workload, pods, field } = drift;
    const key = `drift ${workloadKey(workloads[workload]!)} ${field.path.slice(-3).join(" ")}`;
    return { kind: "drift", key, workload, pod: pods[0]!.index, drift };
  });
}

/** A cluster has too many uneven soft constraints for them to come early. */
function rankOf(concern: Concern): number {
  return concern.kind === "drift" && !concern.drift.required
    ? WORST_FIRST.indexOf("budget") + 0.5
    : WORST_FIRST.indexOf(concern.kind);
}

function budgets({ simulation, clusterState }: FailingRun): Concern<"budget">[] {
  const pods = new Map(clusterState.pods.map((pod) => [pod.index, pod]));
  return simulation.blockingBudgets().map((budget) => {
    const held = budget.pods.map((index) => pods.get(index)!);
    const { workload, index: pod, node } = held[0]!;
    const nodes = new Set(held.map((each) => each.node)).size;
    return { kind: "budget", key: `budget ${budget.name}`, workload, pod, budget, node: node!, nodes };
  });
}

/** How much of its kind it is. */
function sizeOf(concern: Concern): number {
  if (concern.kind === "budget") return concern.nodes;
  return "replicas" in concern ? concern.replicas : 0;
}

/** The worst first. */
export function concernsOf(manifest: Manifest, simulation: Simulation): Concern[] {
  const run = new FailingRun(manifest, simulation);
  return [
    ...faults(run),
    ...drifts(run),
    ...idleRules(run),
    ...singlePoints(simulation.timeline()),
    ...budgets(run),
  ].sort((a, b) => rankOf(a) - rankOf(b) || sizeOf(b) - sizeOf(a));
}
