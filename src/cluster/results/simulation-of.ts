import { passOf } from "../../model/descheduler-words.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";
import { provenanceOf } from "../../model/provenance.ts";
import type { PlayedStep, Timeline } from "../../model/timeline.ts";
import { configurationFindings } from "../../scheduler/not-modelled.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import { blockingBudgets } from "./blocking-budgets.ts";
import type { ClusterState } from "./cluster-state.ts";
import { evidenceFindings } from "./evidence.ts";
import { gapsOf } from "./not-modelled.ts";
import { observationsOf } from "./observations.ts";
import { operatorGaps } from "./operator-gaps.ts";
import { clusterStateOf, podOutcomes, timelineOf } from "./plain-data.ts";
import { releaseFindings } from "./release-findings.ts";
import type { Simulation, StartedScaler } from "./simulation.ts";
import { Tracer } from "./tracer.ts";

/** A plain scenario has no such object, and so never fetches the code that weighs evidence. */
function mayHoldEvidence(object: KubeObject): boolean {
  const isStamped = "metadata" in object && Boolean(object.metadata?.creationTimestamp);
  return isStamped || "status" in object || provenanceOf(object).replaces !== undefined;
}

function findingsOf(plane: ControlPlane): FieldDiagnostic[] {
  const { objects, version, userPlugins, admission, cluster } = plane;
  return [
    ...ofKind(objects, "KubeSchedulerConfiguration").flatMap((configuration) =>
      configurationFindings(configuration, version, userPlugins),
    ),
    ...admission.findings.values(),
    ...cluster.findings,
    ...(objects.some(mayHoldEvidence) ? evidenceFindings(plane) : []),
    ...gapsOf(plane),
    ...operatorGaps(plane),
    ...releaseFindings(plane),
  ];
}

export function simulationOf(
  plane: ControlPlane,
  playedSteps: PlayedStep[],
  scalers: readonly StartedScaler[],
  withFindings: boolean,
): Simulation {
  const { cluster, queue } = plane;
  let timeline: Timeline | undefined;
  let counted: { position: number | undefined; clusterState: ClusterState } | undefined;
  const tracer = new Tracer(plane);

  const simulation: Simulation = {
    outcome: {
      decisions: queue.decisions(),
      pods: podOutcomes(cluster),
      nodes: cluster.nodes().map(({ state: { name, pool } }) => ({ name, pool })),
      autoscaler: [],
      karpenter: [],
      descheduler: playedSteps.flatMap(({ picked }) => (picked ? passOf(picked) : [])),
      upgrades: playedSteps.flatMap(({ upgrade }) => upgrade ?? []),
      observations: observationsOf(queue.records),
    },
    findings: withFindings ? findingsOf(plane) : [],
    playedSteps,
    timeline() {
      timeline ??= timelineOf(plane, playedSteps);
      return timeline;
    },
    explain: (decision) => tracer.read(decision, (trace) => trace.explanation(decision)),
    breakdown: (decision, node) => tracer.read(decision, (trace) => trace.breakdown(node)),
    lastRefusal: (key) =>
      queue.records.findLast(({ pod, attempt }) => pod.key === key && attempt.summary)?.attempt.summary,
    blockingBudgets: () => blockingBudgets(cluster),
    clusterState(position) {
      if (!counted || counted.position !== position)
        counted = { position, clusterState: clusterStateOf(plane, simulation.timeline(), position) };
      return counted.clusterState;
    },
  };
  for (const { results } of scalers) {
    const { outcome, findings = [], ...rest } = results();
    simulation.findings.push(...findings);
    Object.assign(simulation.outcome, outcome);
    Object.assign(simulation, rest);
  }
  return simulation;
}
