import { judge } from "../analysis/safety/expectations.ts";
import type { PodState } from "../cluster/results/cluster-state.ts";
import type { Simulation } from "../cluster/results/simulation.ts";
import { simulateObjects } from "../cluster/whole-engine.ts";
import { findByName } from "../model/find-by-name.ts";
import type { Goal, PlacedGoal } from "../model/lesson.ts";
import { type KubeObject, specOf } from "../model/objects.ts";
import { plural } from "../model/phrase.ts";
import { DEFAULT_VERSION } from "../model/releases.ts";
import type { ScenarioSpec } from "../model/scenario.ts";
import { equalTo, formatSelector, matches } from "../model/selector.ts";
import type { Task } from "../model/task.ts";
import { HOSTNAME } from "../model/well-known.ts";

export interface GoalCheck {
  claim: string;
  holds: boolean;
  /** What the run shows, as a clause. */
  found: string;
}

/** A goal must not hang on the luck of a tie, so it is checked under this many other seeds too. */
const OTHER_DRAWS = 7;

function podsOf(workload: string, simulation: Simulation): PodState[] {
  const all = [...simulation.timeline().workloads.entries()];
  const meant = new Set(
    findByName(all, workload, ([, { namespace, name }]) => `${namespace}/${name}`).map(([index]) => index),
  );
  return simulation.clusterState().pods.filter((pod) => meant.has(pod.workload) && !pod.terminating);
}

function checkPlaced({ workload, atLeast, nodeSelector }: PlacedGoal, simulation: Simulation): GoalCheck {
  const selector = equalTo(nodeSelector);
  const nodes = new Set(
    simulation
      .clusterState()
      .nodes.filter(({ labels }) => matches(selector, labels))
      .map(({ name }) => name),
  );
  const count = podsOf(workload, simulation).filter(({ node }) => node !== null && nodes.has(node)).length;
  const onNodes = nodeSelector?.[HOSTNAME] ?? `nodes with ${formatSelector(selector)}`;
  return {
    claim: `${workload} has ${plural(atLeast, "pod")} ${selector.length > 0 ? `on ${onNodes}` : "placed"}`,
    holds: count >= atLeast,
    found: `${count} now`,
  };
}

function checkRolledOut(workload: string, simulation: Simulation): GoalCheck {
  const pods = podsOf(workload, simulation);
  const done = pods.filter(({ revision, node }) => revision > 1 && node !== null).length;
  return {
    claim: `The rollout of ${workload} finishes`,
    holds: pods.length > 0 && done === pods.length,
    found: `${plural(done, "new pod")} placed`,
  };
}

function checkFinishes(verb: string, { playedSteps }: Simulation): GoalCheck {
  const steps = playedSteps.filter(({ field }) => field?.path.at(-1) === verb);
  const isStuck = steps.some(({ stuck }) => stuck.length > 0);
  const found = steps.length === 0 ? "there is none" : `it ${isStuck ? "sticks" : "does"}`;
  return { claim: `The ${verb} step finishes`, holds: steps.length > 0 && !isStuck, found };
}

function checkVersions({ using = {} }: Goal, { scheduler = DEFAULT_VERSION, autoscaler }: ScenarioSpec): GoalCheck[] {
  const versions = [
    ["Kubernetes", using.scheduler, scheduler],
    ["autoscaler", using.autoscaler, autoscaler?.version ?? "1.34"],
  ];
  return versions.flatMap(([program, wanted, actual]) =>
    wanted ? { claim: `On ${program} ${wanted}`, holds: wanted === actual, found: `now ${actual}` } : [],
  );
}

function checkOutcome(
  { placed = [], expect = [], rolledOut = [], finishes = [], maxClusterNodes }: Goal,
  simulation: Simulation,
): GoalCheck[] {
  const nodes = simulation.outcome.nodes.length;
  const size =
    maxClusterNodes === undefined
      ? []
      : [
          {
            claim: `At most ${plural(maxClusterNodes, "node")} in the cluster`,
            holds: nodes <= maxClusterNodes,
            found: `${nodes} now`,
          },
        ];
  return [
    ...placed.map((entry) => checkPlaced(entry, simulation)),
    ...finishes.map((verb) => checkFinishes(verb, simulation)),
    ...rolledOut.map((workload) => checkRolledOut(workload, simulation)),
    ...expect
      .map((expectation) => judge(expectation, simulation))
      .map(({ claim, holds, found }) => ({ claim, holds, found })),
    ...size,
  ];
}

/** The goal is met when every check holds. */
export function* checkGoal(goal: Goal, objects: readonly KubeObject[], simulation: Simulation): Task<GoalCheck[]> {
  const versions = checkVersions(goal, specOf(objects));
  const checks = checkOutcome(goal, simulation);
  for (let draw = 1; draw <= OTHER_DRAWS && checks.every(({ holds }) => holds); draw++) {
    const other = yield* simulateObjects(objects, { seed: simulation.timeline().seed + draw });
    for (const [index, check] of checkOutcome(goal, other).entries())
      if (!check.holds) checks[index] = { ...check, found: "only by the luck of a tie" };
  }
  return [...checks, ...versions];
}
