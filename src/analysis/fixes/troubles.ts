// What there is to mend.

import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import { groupBy } from "../../model/collections.ts";
import type { FieldDiagnostic } from "../../model/diagnostic.ts";
import type { KubeObject } from "../../model/objects.ts";
import { listOf, shortName } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import type { Stuck } from "../../model/timeline.ts";
import { findingKey, type RunFinding } from "../findings/finding.ts";
import { findingsOf } from "../findings/findings.ts";
import { sampledOut, type Unchecked } from "../findings/unchecked.ts";
import { wordsOf } from "../findings/words.ts";
import { heldNodes } from "../karpenter/held.ts";
import { type Draw, drawsOf } from "../run/rerun.ts";
import { type DrawnRun, type SafetyRow, safetyTable, type TableOptions } from "../safety/table.ts";

export type Trouble = {
  /** The same in every run that has this trouble. */
  key: string;
  /** A sentence. */
  text: string;
  /** A run that shows it. */
  draw: Draw;
  /** For a latent one, the workload that it would befall, as `namespace/name`. */
  befalls?: string;
} & (RunFinding | { kind: "kept" } | { kind: "risk" } | { kind: "warning"; warning: FieldDiagnostic });

/** The run shows these pods as well, and a cluster may not. */
const WARNINGS = ["immediate-binding", "shared-disk", "windows-node"];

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
  const end = draw.own ? "." : ` (with seed ${draw.seed}).`;
  const found = findingsOf(objects, simulation).map(
    (finding): Trouble => ({ ...finding, draw, key: findingKey(finding), text: `${wordsOf(finding).sentence}${end}` }),
  );
  // The last node stays whatever is done.
  const kept = nodesStaying(simulation) > 1 ? keptNodes(simulation) : [];
  const held = heldNodes(simulation).map(({ node }) => node.state.name);
  const reasons = listOf([...new Set(kept.map(({ reason }) => reason))]);
  const text = [
    ...(kept.length > 0
      ? [`The autoscaler cannot remove ${listOf(kept.map(({ node }) => node))}: ${reasons}${end}`]
      : []),
    ...(held.length > 0 ? [`Karpenter does not consolidate ${listOf(held)}${end}`] : []),
  ].join(" ");
  const warned = simulation.findings
    .filter(({ code }) => WARNINGS.includes(code))
    .map(
      (warning): Trouble => ({
        kind: "warning",
        warning,
        draw,
        key: `${warning.code} ${warning.field?.object}`,
        text: warning.message,
      }),
    );
  return [...found, ...warned, ...(text ? [{ kind: "kept" as const, draw, key: "kept", text }] : [])];
}

/** As many as the safety check uses. */
export const LATENT_SEEDS = 5;

/** What sticks in a table of trials. */
export function troublesIn(rows: readonly SafetyRow[]): Trouble[] {
  const latent = rows.flatMap(({ workload, cells }) =>
    (["rollout", "drain"] as const).flatMap((kind): Trouble[] => {
      const cell = cells[kind];
      if (cell?.result !== "sticks") return [];
      const { draw, title, cause: reason = "", setting } = cell;
      const what = kind === "rollout" && !draw.trial?.scaled ? `A rollout of ${shortName(workload)}` : `“${title}”`;
      const { step, scaled, after = 0 } = draw.trial ?? {};
      const subject = step && "drain" in step ? step.drain.node : workload;
      const facts = { subject, reason, setting, step: after + (scaled ? 2 : 1), count: 1, pods: [] };
      return [
        {
          kind,
          ...facts,
          draw,
          befalls: workload,
          key: `later ${kind} ${workload}`,
          text: `${what} would stick: ${reason}.`,
        },
      ];
    }),
  );
  const unscaled = rows.flatMap(({ workload: subject, cells: { scaleUp } }): Trouble[] => {
    if (scaleUp?.result !== "sticks") return [];
    const text = `${shortName(subject)} cannot scale to its most: ${scaleUp.cause}.`;
    return [
      {
        kind: "pending",
        subject,
        count: 1,
        pods: [],
        tried: true,
        draw: scaleUp.draw,
        befalls: subject,
        key: `later scale ${subject}`,
        text,
      },
    ];
  });
  return [...latent, ...unscaled];
}

/** The rollouts and drains that the scenario does not run, and that would stick if it did. */
export function* latentTroubles(
  manifest: Manifest,
  simulation: Simulation,
  limits: Pick<TableOptions, "isFirst" | "mostOthers" | "cluster"> = {},
): Task<{ latent: Trouble[]; untried: Unchecked[]; isPartial: boolean }> {
  const draws = drawsOf(simulation, LATENT_SEEDS);
  const { rows, sampled, isPartial } = yield* safetyTable(manifest, draws, {
    disruptions: ["rollout", "drain"],
    ...limits,
  });
  return { latent: troublesIn(rows), untried: sampledOut(sampled), isPartial };
}

/** Each trouble as the first run that has it shows it. */
export function distinct(troubles: readonly Trouble[]): Trouble[] {
  return [...groupBy(troubles, ({ key }) => key).values()].map((alike) => alike[0]!);
}

/** What is stuck, at the step where it became so. */
export function firstStuck(
  wanted: RunFinding<Stuck["kind"]>,
  { playedSteps }: Simulation,
): { stuck: Stuck; position: number } | undefined {
  const { stuck: all = [], end: position = 0 } = playedSteps[wanted.step] ?? {};
  const stuck = all.find(({ kind, subject }) => kind === wanted.kind && subject === wanted.subject);
  return stuck && { stuck, position };
}
