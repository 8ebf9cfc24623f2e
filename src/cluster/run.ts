import type { Finding } from "../model/diagnostic.ts";
import { type KubeObject, ofKind } from "../model/objects.ts";
import type { Outcome } from "../model/outcome.ts";
import type { Task } from "../model/task.ts";
import type { Chapter, Timeline } from "../model/timeline.ts";
import { configurationFindings } from "../scheduler/not-modelled.ts";
import type { Autoscaler } from "./autoscaler/autoscaler.ts";
import type { Census } from "./census.ts";
import { playChapters } from "./chapters.ts";
import { type ControlPlane, startControlPlane } from "./control-plane.ts";
import { startControllers } from "./controllers/start.ts";
import { gapsOf } from "./gaps.ts";
import { observationsOf } from "./observations.ts";
import { censusOf, podOutcomes, timelineOf } from "./record.ts";
import { Refusal } from "./refusal.ts";
import { Runner } from "./runner.ts";
import type { Simulation, SimulationOptions } from "./simulation.ts";
import { Tracer } from "./tracer.ts";

/** The autoscaler is handed in, so that the page fetches its code only for a scenario that has one. */
export interface Autoscaling {
  start(plane: ControlPlane): Autoscaler | undefined;
  outcomeOf(autoscaler: Autoscaler | undefined): Pick<Outcome, "autoscaler" | "autoscalerVerdicts">;
}

const CHANGES_A_REPORT = 16;

function findingsOf(plane: ControlPlane): Finding[] {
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

function simulationOf({ plane, autoscaler }: Runner, chapters: Chapter[], autoscaling?: Autoscaling): Simulation {
  const { cluster, queue } = plane;
  let timeline: Timeline | undefined;
  let counted: { position: number | undefined; census: Census } | undefined;
  const tracer = new Tracer(plane);

  const simulation: Simulation = {
    outcome: {
      decisions: queue.decisions(),
      pods: podOutcomes(cluster),
      nodes: cluster.nodes().map(({ state: { name, pool } }) => ({ name, pool })),
      ...(autoscaling?.outcomeOf(autoscaler) ?? { autoscaler: [] }),
      observations: observationsOf(queue.records),
    },
    findings: findingsOf(plane),
    chapters,
    autoscaler,
    timeline() {
      timeline ??= timelineOf(plane, chapters);
      return timeline;
    },
    explain: (decision) => tracer.read(decision, (trace) => trace.explanation(decision)),
    breakdown: (decision, node) => tracer.read(decision, (trace) => trace.breakdown(node)),
    census(position) {
      if (!counted || counted.position !== position)
        counted = { position, census: censusOf(plane, simulation.timeline(), position) };
      return counted.census;
    },
  };
  return simulation;
}

function* run(objects: readonly KubeObject[], options: SimulationOptions, autoscaling?: Autoscaling): Task<Simulation> {
  const plane = startControlPlane(objects, options);
  const { controllers, arrivals, expected } = startControllers(plane);
  const runner = new Runner(plane, controllers, autoscaling?.start(plane));
  const chapters: Chapter[] = [];
  const { events, pods } = plane.cluster.journal;
  const toPlace = expected - pods.filter(({ node }) => node).length;
  const work = playChapters(runner, arrivals, options.arrival ?? plane.scenario.arrival, chapters);
  for (let changes = 1; !work.next().done; changes++)
    if (changes % CHANGES_A_REPORT === 0) yield { done: events.length, total: Math.max(toPlace, events.length + 1) };
  return simulationOf(runner, chapters, autoscaling);
}

/** Runs valid objects. What only running can show to be wrong gives an empty run, with the error as its finding. */
export function* runObjects(
  objects: readonly KubeObject[],
  options: SimulationOptions = {},
  autoscaling?: Autoscaling,
): Task<Simulation> {
  try {
    return yield* run(objects, options, autoscaling);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ...(yield* run([], options)), findings: [error.finding] };
  }
}
