import type { FieldDiagnostic } from "../model/diagnostic.ts";
import { type KubeObject, ofKind } from "../model/objects.ts";
import type { Task } from "../model/task.ts";
import type { PlayedStep, Timeline } from "../model/timeline.ts";
import { configurationFindings } from "../scheduler/not-modelled.ts";
import { type ControlPlane, startControlPlane } from "./control-plane/control-plane.ts";
import type { SimulationOptions } from "./control-plane/options.ts";
import { startControllers } from "./controllers/start.ts";
import type { ClusterState } from "./results/cluster-state.ts";
import { gapsOf } from "./results/not-modelled.ts";
import { observationsOf } from "./results/observations.ts";
import { clusterStateOf, podOutcomes, timelineOf } from "./results/plain-data.ts";
import type { Simulation, StartedScaler, StartScaler } from "./results/simulation.ts";
import { Tracer } from "./results/tracer.ts";
import { Refusal } from "./state/refusal.ts";
import { playSteps } from "./steps/play-steps.ts";
import { Reconciler } from "./steps/reconciler.ts";

const CHANGES_A_REPORT = 16;

function findingsOf(plane: ControlPlane): FieldDiagnostic[] {
  const { objects, version, admission, cluster } = plane;
  return [
    ...ofKind(objects, "KubeSchedulerConfiguration").flatMap((configuration) =>
      configurationFindings(configuration, version),
    ),
    ...admission.findings.values(),
    ...cluster.findings,
    ...gapsOf(plane),
  ];
}

function simulationOf(plane: ControlPlane, playedSteps: PlayedStep[], scalers: readonly StartedScaler[]): Simulation {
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
      observations: observationsOf(queue.records),
    },
    findings: findingsOf(plane),
    playedSteps,
    timeline() {
      timeline ??= timelineOf(plane, playedSteps);
      return timeline;
    },
    explain: (decision) => tracer.read(decision, (trace) => trace.explanation(decision)),
    breakdown: (decision, node) => tracer.read(decision, (trace) => trace.breakdown(node)),
    lastRefusal: (key) =>
      queue.records.findLast(({ pod, attempt }) => pod.key === key && attempt.summary)?.attempt.summary,
    clusterState(position) {
      if (!counted || counted.position !== position)
        counted = { position, clusterState: clusterStateOf(plane, simulation.timeline(), position) };
      return counted.clusterState;
    },
  };
  for (const { results } of scalers) {
    const { outcome, ...rest } = results();
    Object.assign(simulation.outcome, outcome);
    Object.assign(simulation, rest);
  }
  return simulation;
}

function* run(
  objects: readonly KubeObject[],
  options: SimulationOptions,
  starters: readonly StartScaler[],
): Task<Simulation> {
  const plane = startControlPlane(objects, options);
  const { controllers, arrivals, expected } = startControllers(plane);
  const scalers = starters.flatMap((start) => start(plane) ?? []);
  const reconciler = new Reconciler(
    plane,
    controllers,
    scalers.map(({ scaler }) => scaler),
  );
  const playedSteps: PlayedStep[] = [];
  const { events, pods } = plane.cluster.journal;
  const toPlace = expected - pods.filter(({ node }) => node).length;
  const work = playSteps(reconciler, arrivals, options.arrival ?? plane.scenario.arrival, playedSteps);
  for (let changes = 1; !work.next().done; changes++)
    if (changes % CHANGES_A_REPORT === 0) yield { done: events.length, total: Math.max(toPlace, events.length + 1) };
  return simulationOf(plane, playedSteps, scalers);
}

/**
 * Runs valid objects. What only running can show to be wrong gives an empty run, with the error as its finding.
 * The node scalers are handed in, so that the page fetches their code only for a scenario that has one.
 */
export function* runObjects(
  objects: readonly KubeObject[],
  options: SimulationOptions = {},
  starters: readonly StartScaler[] = [],
): Task<Simulation> {
  try {
    return yield* run(objects, options, starters);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...(yield* run([], options, [])), findings: [error.finding] };
  }
}
