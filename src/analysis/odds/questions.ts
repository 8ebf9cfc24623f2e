// What is asked of every run.

import type { Simulation } from "../../cluster/results/simulation.ts";
import { eventAt } from "../../model/events.ts";
import { specOf } from "../../model/objects.ts";
import { plural, shortName } from "../../model/phrase.ts";
import { zoneOf } from "../../scheduler/node.ts";
import {
  heldUpIn,
  nodesInUse,
  type Placement,
  pendingIn,
  placementsOf,
  shapeOf,
  sticks,
  stuckIn,
  workloadKey,
} from "../run/placement.ts";
import type { Subject } from "../run/rerun.ts";
import { describeExpectation, judge } from "../safety/expectations.ts";

interface Result {
  simulation: Simulation;
  placements: Placement[];
}

export interface Question {
  subject: string;
  answer(result: Result): { outcome: string; bad: boolean };
}

export function resultOf(simulation: Simulation): Result {
  return { simulation, placements: placementsOf(simulation.timeline()) };
}

/** The workloads that put a pod before the scheduler, up to a position. The others stay as they are listed. */
export function scheduledWorkloads(simulation: Simulation, end = Number.POSITIVE_INFINITY): number[] {
  const timeline = simulation.timeline();
  const events = Array.from(
    timeline.decisionEvents.filter((at) => at < end),
    (at) => eventAt(timeline, at),
  );
  return [...new Set(events.flatMap((event) => ("pod" in event ? timeline.pods.workload[event.pod]! : [])))];
}

const WHOLE_CLUSTER: Question = {
  subject: "Whole cluster",
  answer({ simulation, placements }) {
    const [stuck] = [...stuckIn(simulation), ...heldUpIn(simulation)];
    if (stuck) return { outcome: sticks(stuck), bad: true };
    const pending = pendingIn(placements);
    if (pending > 0) return { outcome: `${plural(pending, "pod")} Pending`, bad: true };
    return { outcome: `all placed, on ${plural(nodesInUse(placements), "node")}`, bad: false };
  },
};

export function questionsOf({ manifest, simulation }: Subject, mostWorkloads: number): Question[] {
  const { nodes, workloads } = simulation.timeline();
  const zones = new Set(nodes.map(({ labels }) => zoneOf(labels)).filter(Boolean));
  const domains = zones.size > 1 ? (["zone", "node"] as const) : (["node"] as const);
  const desired = simulation.playedSteps.at(-1)?.desired;
  const scheduled = scheduledWorkloads(simulation).sort((a, b) => (desired?.[b] ?? 0) - (desired?.[a] ?? 0));
  const { expect = [], steps = [] } = specOf(manifest.objects);
  const expected = expect.map(
    (expectation): Question => ({
      subject: describeExpectation(expectation),
      answer: (result) =>
        judge(expectation, result.simulation).holds
          ? { outcome: "holds", bad: false }
          : { outcome: "fails", bad: true },
    }),
  );
  const shapes = scheduled.slice(0, mostWorkloads).flatMap((workload) =>
    domains.map(
      (domain): Question => ({
        subject: `${shortName(workloadKey(workloads[workload]!))}, by ${domain}`,
        answer({ placements }) {
          const placement = placements[workload]!;
          return { outcome: shapeOf(placement, domain), bad: placement.pending.length > 0 };
        },
      }),
    ),
  );
  // With one workload and no step, its own shape says it all.
  return [...expected, ...(scheduled.length === 1 && steps.length === 0 ? [] : [WHOLE_CLUSTER]), ...shapes];
}
