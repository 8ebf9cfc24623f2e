// What is asked of every run.

import type { Simulation } from "../../cluster/results/simulation.ts";
import { eventAt } from "../../model/events.ts";
import { type KubeObject, specOf } from "../../model/objects.ts";
import { plural, shortName } from "../../model/phrase.ts";
import { zoneOf } from "../../scheduler/node.ts";
import type { RunFinding } from "../findings/finding.ts";
import { findingsOf } from "../findings/findings.ts";
import { wordsOf } from "../findings/words.ts";
import { nodesInUse, type Placement, pendingIn, placementsOf, shapeOf, workloadKey } from "../run/placement.ts";
import type { Subject } from "../run/rerun.ts";
import { describeExpectation } from "../safety/expectations.ts";

interface Result {
  findings: RunFinding[];
  placements: Placement[];
}

export interface Question {
  subject: string;
  answer(result: Result): { outcome: string; bad: boolean };
}

export function resultOf(objects: readonly KubeObject[], simulation: Simulation): Result {
  return { findings: findingsOf(objects, simulation), placements: placementsOf(simulation.timeline()) };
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
  answer({ findings, placements }) {
    const first = findings.find(({ kind }) => kind !== "expectation");
    if (first && first.kind !== "pending") return { outcome: wordsOf(first).brief, bad: true };
    const pending = pendingIn(placements);
    if (pending > 0) return { outcome: `${plural(pending, "pod")} Pending`, bad: first !== undefined };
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
    (expectation, index): Question => ({
      subject: describeExpectation(expectation),
      answer({ findings }) {
        const bad = findings.some((finding) => finding.kind === "expectation" && finding.index === index);
        return { outcome: bad ? "fails" : "holds", bad };
      },
    }),
  );
  const shapes = scheduled.slice(0, mostWorkloads).flatMap((workload) =>
    domains.map(
      (domain): Question => ({
        subject: `${shortName(workloadKey(workloads[workload]!))}, by ${domain}`,
        answer({ findings, placements }) {
          const key = workloadKey(workloads[workload]!);
          const bad = findings.some(({ kind, subject }) => kind === "pending" && subject === key);
          return { outcome: shapeOf(placements[workload]!, domain), bad };
        },
      }),
    ),
  );
  // With one workload and no step, its own shape says it all.
  const isPlain =
    workloads.length === 1 &&
    steps.length === 0 &&
    findingsOf(manifest.objects, simulation).every(({ kind }) => kind === "pending" || kind === "expectation");
  return [...expected, ...(scheduled.length === 1 && isPlain ? [] : [WHOLE_CLUSTER]), ...shapes];
}
