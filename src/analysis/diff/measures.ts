// Everything that one side of a change is judged by, each at its worst over the seeds.
import type { LiveCluster } from "../../cluster/live-cluster.ts";
import type { Simulation } from "../../cluster/results/simulation.ts";
import { isAvailable, type Owner } from "../../cluster/state/pods-and-nodes.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { ensure, groupBy } from "../../model/collections.ts";
import { type HourlyCost, hourlyCost } from "../../model/cost.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { FieldRef } from "../../model/field.ts";
import { specOf } from "../../model/objects.ts";
import type { Task } from "../../model/task.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { sampledOut, type Unchecked, uncheckedOf } from "../findings/unchecked.ts";
import { type Trouble, troublesIn, troublesOf } from "../fixes/troubles.ts";
import { lastRefusal, workloadKey } from "../run/placement.ts";
import type { Draw } from "../run/rerun.ts";
import { DISRUPTIONS } from "../safety/disruptions.ts";
import { type SafetyRow, safetyTable } from "../safety/table.ts";
import { calmSteps } from "../safety/trials.ts";
import type { Rollout } from "./change.ts";
import type { Scope } from "./scope.ts";

export type Loss = "nodeLoss" | "zoneLoss";

export interface MeasuredFault {
  trouble: Trouble;
  /** For a trial that sticks, the workload that holds it up, since which node that is depends on the seed. */
  subject: string;
  /** More is worse. */
  amount: number;
  /** What the scheduler says of the pod that has no node. */
  refusal?: string;
  line?: number;
}

export interface WorkloadMeasures {
  replicas: number;
  /** The fewest available once the cluster has settled, and through the loss of any node or zone. */
  up: number;
  survivors: Partial<Record<Loss, { count: number; draw: Draw }>>;
  source?: FieldRef;
}

export interface Fleet {
  nodes: number;
  cost?: HourlyCost;
}

export interface Measures {
  /** By a key that is the same on both sides. */
  faults: Map<string, MeasuredFault>;
  /** Of the workloads in the files, by `namespace/name`. */
  workloads: Map<string, WorkloadMeasures>;
  /** By the victim's workload. */
  preempted: Map<string, { count: number; by: string; draw: Draw }>;
  fleet: Fleet;
  /** The prices are the built-in catalogue's. */
  illustrative?: boolean;
  rows: SafetyRow[];
  trials: number;
  unchecked: Unchecked[];
  /** The run with the first seed. It no longer explains its decisions. */
  findings: FieldDiagnostic[];
  /** What stopped the run. */
  refusal?: FieldDiagnostic;
}

/** Long enough for a node scaler to take back what a surge made it add. */
const CALM = "1h";

/** Pending pods, a stuck rollout and refused pods are one fault of a workload, sized by the replicas that it lacks. */
export function lackKey(workload: string): string {
  return `lacks ${workload}`;
}

function faultKey({ kind, key, ...facts }: Trouble): string {
  return ["pending", "rollout", "admission", "replacement"].includes(kind) && "subject" in facts
    ? lackKey(facts.subject)
    : key;
}

function keepFaults(
  { faults }: Measures,
  rollout: Rollout,
  cluster: LiveCluster,
  simulation: Simulation,
  draw: Draw,
): void {
  const owners = groupBy(cluster.plane.cluster.owners, ({ record }) => workloadKey(record));
  for (const trouble of troublesOf(rollout.objects, { draw, simulation })) {
    if (!("subject" in trouble)) continue;
    const key = faultKey(trouble);
    const [owner] = owners.get(trouble.subject) ?? [];
    const lacking = owner && key !== trouble.key ? Math.max(0.5, owner.desired() - owner.counts.available) : undefined;
    const amount = lacking ?? trouble.count;
    if (amount <= (faults.get(key)?.amount ?? 0)) continue;
    const line = trouble.field && rollout.locate(trouble.field)?.line;
    faults.set(key, {
      trouble,
      subject: trouble.subject,
      amount,
      line,
      refusal: lastRefusal(simulation, trouble.pods[0]),
    });
  }
}

function keepSurvivors({ workloads }: Measures, owner: Owner, draw: Draw): void {
  const up = [...owner.pods].filter(isAvailable);
  const { source } = owner.record;
  const known = ensure(workloads, workloadKey(owner.record), () => ({
    replicas: owner.desired(),
    up: up.length,
    survivors: {},
    source,
  }));
  known.up = Math.min(known.up, up.length);
  const domains = {
    nodeLoss: groupBy(up, ({ node }) => node),
    zoneLoss: groupBy(up, ({ node }) => zoneOf(node!.state.labels)),
  };
  for (const loss of ["nodeLoss", "zoneLoss"] as const) {
    const sizes = [...domains[loss]].flatMap(([domain, { length }]) => (domain ? length : []));
    const count = up.length - sizes.reduce((a, b) => Math.max(a, b), 0);
    if ((sizes.length > 0 || up.length === 0) && count < (known.survivors[loss]?.count ?? Number.POSITIVE_INFINITY))
      known.survivors[loss] = { count, draw };
  }
}

function keepPreempted({ preempted }: Measures, cluster: LiveCluster, { outcome }: Simulation, draw: Draw): void {
  const workloadOf = (pod: string): string =>
    workloadKey(cluster.plane.cluster.owners[cluster.workloadOf(pod)!]!.record);
  const evictions = outcome.decisions.flatMap(({ pod, preemption }) =>
    (preemption?.victims ?? []).map((victim) => ({ pod, victim })),
  );
  for (const [workload, { length: count, 0: first }] of groupBy(evictions, ({ victim }) => workloadOf(victim)))
    if (count > (preempted.get(workload)?.count ?? 0))
      preempted.set(workload, { count, by: workloadOf(first!.pod), draw });
}

function fleetOf({ plane: { cluster } }: LiveCluster): Fleet {
  const nodes = cluster.nodes().map(({ state }) => state);
  return { nodes: nodes.length, cost: hourlyCost(nodes) };
}

export interface MeasureOptions {
  /** A zone's loss moves a third of the cluster. Without this, the replicas that it leaves are only counted. */
  playsZoneLoss: boolean;
  /** Lets time pass before the nodes are counted. */
  waits?: boolean;
}

export function* measure(
  rollout: Rollout,
  draws: readonly Draw[],
  scope: Scope,
  options: MeasureOptions,
): Task<Measures> {
  const measures: Measures = {
    faults: new Map(),
    workloads: new Map(),
    preempted: new Map(),
    fleet: { nodes: 0 },
    rows: [],
    trials: 0,
    unchecked: [],
    findings: [],
  };
  const { steps = [] } = specOf(rollout.objects);

  function* toTheEnd(cluster: LiveCluster, draw: Draw): Task<void> {
    for (let index = calmSteps(steps); index < steps.length; index++)
      yield* cluster.play(steps[index]!, steps[index + 1]);
    const simulation = cluster.simulation();
    keepFaults(measures, rollout, cluster, simulation, draw);
    keepPreempted(measures, cluster, simulation, draw);
    measures.illustrative ||= simulation.outcome.cost?.illustrative;
    if (draw === draws[0])
      Object.assign(measures, {
        findings: simulation.findings,
        unchecked: uncheckedOf({ manifest: rollout, simulation }),
      });
    if (options.waits) yield* cluster.play({ wait: CALM });
    const { nodes, cost } = fleetOf(cluster);
    const dearest = (cost?.total ?? 0) > (measures.fleet.cost?.total ?? 0) ? cost : measures.fleet.cost;
    measures.fleet = { nodes: Math.max(nodes, measures.fleet.nodes), cost: dearest };
  }

  const table = yield* safetyTable(rollout, draws, {
    disruptions: DISRUPTIONS.filter(
      (disruption) => disruption !== "upgrade" && (options.playsZoneLoss || disruption !== "zoneLoss"),
    ),
    isFirst: (record) => scope.own.has(workloadKey(record)),
    mostOthers: Number.POSITIVE_INFINITY,
    refused: ({ finding }) => (measures.refusal ??= finding),
    *choose(planned, cluster, draw) {
      for (const owner of cluster.plane.cluster.owners)
        if (scope.own.has(workloadKey(owner.record))) keepSurvivors(measures, owner, draw);
      const ended = yield* cluster.branch(() => toTheEnd(cluster, draw));
      if (ended instanceof Refusal && draw === draws[0]) measures.refusal ??= ended.finding;
      return scope.choose(planned, cluster, draw === draws[0]);
    },
  });

  for (const trouble of troublesIn(table.rows)) {
    const cell =
      "subject" in trouble
        ? table.rows
            .flatMap(({ cells }) => Object.values(cells))
            .find(({ draw, result }) => draw === trouble.draw && result === "sticks")
        : undefined;
    measures.faults.set(trouble.key, {
      trouble,
      subject: trouble.befalls ?? "",
      amount: 1,
      line: cell?.line,
      refusal: cell?.message,
    });
  }
  // An autoscaled workload is also tried at its least.
  for (const { workload, cells } of table.rows)
    for (const loss of ["nodeLoss", "zoneLoss"] as const) {
      const [known, cell] = [measures.workloads.get(workload)?.survivors, cells[loss]];
      if (known && cell && cell.fewest < (known[loss]?.count ?? 0))
        known[loss] = { count: cell.fewest, draw: cell.draw };
    }
  return {
    ...measures,
    rows: table.rows,
    trials: table.trials,
    unchecked: [...measures.unchecked, ...sampledOut(table.sampled)],
  };
}
