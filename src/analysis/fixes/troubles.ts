// What there is to mend.

import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { groupBy } from "../../model/collections.ts";
import type { Expectation } from "../../model/expectation.ts";
import type { KubeObject } from "../../model/objects.ts";
import { listOf, shortName } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import type { Stuck } from "../../model/timeline.ts";
import { placementsOf, sticks, stuckIn, workloadKey } from "../run/placement.ts";
import type { Draw } from "../run/rerun.ts";
import { verdictsOf } from "../safety/expectations.ts";
import { arePending } from "../safety/safety.ts";
import { type DrawnRun, safetyTable } from "../safety/table.ts";
import { capitalized } from "../why/words.ts";

export type Trouble = {
  /** The same in every run that has this trouble. */
  key: string;
  /** A sentence. */
  text: string;
  /** A run that shows it. */
  draw: Draw;
} & (
  | { kind: "pending"; pods: string[] }
  | { kind: "rollout" | "drain" /** As in `Stuck`. */; subject: string }
  | { kind: "expectation"; expectation: Expectation }
  | { kind: "kept" }
);

/** A node that is busy, or at its pool's minimum, is kept on purpose. */
const BLOCKING_REASONS = [
  "ScaleDownDisabledAnnotation",
  "NoPlaceToMovePods",
  "NotReplicated",
  "UnmovableKubeSystemPod",
  "NotSafeToEvictAnnotation",
  "LocalStorageRequested",
  "NotEnoughPdb",
  "MinReplicasReached",
];

export interface KeptNode {
  node: string;
  reason: string;
  pod?: string;
}

/** The underused nodes that the autoscaler's last loop would remove if it could. */
export function keptNodes({ outcome }: Simulation): KeptNode[] {
  return Object.entries(outcome.autoscaler.at(-1)?.kept ?? {})
    .map(([node, why]) => ({ node, ...why }))
    .filter(({ reason }) => BLOCKING_REASONS.includes(reason));
}

/** The nodes that are neither gone nor on their way out. */
export function nodesStaying({ outcome }: Simulation): number {
  const unneeded = new Set(outcome.autoscaler.at(-1)?.unneeded);
  return outcome.nodes.filter(({ name }) => !unneeded.has(name)).length;
}

/** What one run shows. */
export function troublesOf(objects: readonly KubeObject[], { draw, simulation }: DrawnRun): Trouble[] {
  const timeline = simulation.timeline();
  const end = draw.own ? "." : ` (with seed ${draw.seed}).`;
  const stuck = stuckIn(simulation).map((found): Trouble => {
    const kind = found.kind === "drain" ? "drain" : "rollout";
    return {
      kind,
      draw,
      subject: found.subject,
      key: `${kind} ${found.subject}`,
      text: `${capitalized(sticks(found))}: ${found.reason}${end}`,
    };
  });
  const pending = placementsOf(timeline).flatMap(({ pending: pods }, index): Trouble[] => {
    const key = `pending ${workloadKey(timeline.workloads[index]!)}`;
    return pods.length > 0 ? [{ kind: "pending", draw, key, pods, text: `${arePending(pods)}${end}` }] : [];
  });
  const failed = verdictsOf(objects, simulation).flatMap(({ holds, expectation, claim, found }, index): Trouble[] =>
    holds
      ? []
      : [
          {
            kind: "expectation",
            draw,
            expectation,
            key: `expectation ${index}`,
            text: `“${claim}” fails: ${found}${end}`,
          },
        ],
  );
  // The last node stays whatever is done.
  const kept = nodesStaying(simulation) > 1 ? keptNodes(simulation) : [];
  const reasons = listOf([...new Set(kept.map(({ reason }) => reason))]);
  const text = `The autoscaler cannot remove ${listOf(kept.map(({ node }) => node))}: ${reasons}${end}`;
  return [
    ...stuck,
    ...pending,
    ...failed,
    ...(kept.length > 0 ? [{ kind: "kept" as const, draw, key: "kept", text }] : []),
  ];
}

/** The rollouts and drains that the scenario does not run, and that would stick if it did. */
export function* latentTroubles(manifest: Manifest, runs: readonly DrawnRun[], most: number): Task<Trouble[]> {
  const { rows } = yield* safetyTable(manifest, runs, most, ["rollout", "drain"]);
  return rows.flatMap(({ workload, cells }) =>
    (["rollout", "drain"] as const).flatMap((kind): Trouble[] => {
      const cell = cells[kind];
      if (cell?.result !== "sticks") return [];
      const what = kind === "rollout" ? `A rollout of ${shortName(workload)}` : `“${cell.title}”`;
      const step = cell.draw.trial?.step;
      const subject = step && "drain" in step ? step.drain.node : workload;
      return [
        {
          kind,
          subject,
          draw: cell.draw,
          key: `later ${kind} ${workload}`,
          text: `${what} would stick: ${cell.cause}.`,
        },
      ];
    }),
  );
}

/** Each trouble as the first run that has it shows it. */
export function distinct(troubles: readonly Trouble[]): Trouble[] {
  return [...groupBy(troubles, ({ key }) => key).values()].map((alike) => alike[0]!);
}

/** A rollout or drain where it first sticks. */
export function firstStuck(
  wanted: Pick<Stuck, "kind" | "subject">,
  { playedSteps }: Simulation,
): { stuck: Stuck; position: number } | undefined {
  for (const playedStep of playedSteps) {
    const stuck = playedStep.stuck.find(({ kind, subject }) => kind === wanted.kind && subject === wanted.subject);
    if (stuck) return { stuck, position: playedStep.end };
  }
  return undefined;
}
