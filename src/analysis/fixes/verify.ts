// An edit is believed only after the text has been patched, read afresh and run with every seed.

import type { Simulation } from "../../cluster/results/simulation.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import type { Change } from "../../manifest/patch.ts";
import { idOf } from "../../model/field.ts";
import { isWorkload, type KubeObject, keyOf } from "../../model/objects.ts";
import { listOf, shortName } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import type { Unchecked } from "../findings/unchecked.ts";
import { workloadKey } from "../run/placement.ts";
import { reread, rerun, type Subject, withSpec } from "../run/rerun.ts";
import type { DrawnRun, TableOptions } from "../safety/table.ts";
import type { Proposal, Remedy } from "./remedies/remedy.ts";
import { latentTroubles, nodesStaying, type Trouble, troublesOf } from "./troubles.ts";

/** One thing to mend, whatever else is wrong. */
export interface Aim {
  /** A trouble's key, unless it is a risk. */
  key: string;
  /** What has not gone wrong yet, so that no run has it among its troubles. */
  risk?: { text: string; remedies: Remedy[]; remainsIn(manifest: Manifest, simulation: Simulation): boolean };
}

/** The scenario before any edit. */
export interface Case {
  subject: Subject;
  runs: DrawnRun[];
  /** Those of every run, and the latent ones. */
  troubles: Trouble[];
  /** The ones to mend now. */
  targets: Trouble[];
  /** How many disruptions of other workloads are tried after an edit, with each seed. */
  trials: number;
  untried: Unchecked[];
  aim?: Aim | undefined;
}

export interface Verified {
  proposal: Omit<Proposal, "changes">;
  manifest: Manifest;
  /** With each seed. */
  runs: DrawnRun[];
  mends: Trouble[];
  /** What running it showed that the proposal does not say, a sentence each. */
  warnings: string[];
}

function isSame(a: object, b: object | undefined): boolean {
  return a === b || JSON.stringify(a) === JSON.stringify(b);
}

/** After an edit, every trial of what it changed or is to mend is played again, and some of the others. */
export function retrials(
  edited: Manifest,
  { subject, targets, trials }: Case,
): Pick<TableOptions, "isFirst" | "mostOthers"> {
  const before = new Map(subject.manifest.objects.filter(isWorkload).map((object) => [idOf(object), object]));
  const changed = edited.objects.filter(isWorkload).filter((object) => !isSame(object, before.get(idOf(object))));
  const keys = new Set([...changed.map(keyOf), ...targets.map(({ befalls }) => befalls)]);
  return { isFirst: (workload) => keys.has(workloadKey(workload)), mostOthers: trials };
}

function isWorse(trouble: Trouble, before: readonly Trouble[]): boolean {
  const alike = before.filter(({ key }) => key === trouble.key);
  if (trouble.kind === "pending")
    return alike.every((known) => known.kind === "pending" && known.count < trouble.count);
  return trouble.kind !== "kept" && alike.length === 0;
}

function withRecreation(proposal: Proposal): Proposal {
  const isOfPod = (change: Change): boolean =>
    "field" in change && change.field.object.startsWith("Pod/") && change.field.path[0] === "spec";
  const note = "An existing pod cannot be changed so: recreate it, or make the edit in the workload that owns it.";
  return proposal.changes.some(isOfPod) ? { ...proposal, givesUp: `${proposal.givesUp} ${note}` } : proposal;
}

function victimsOf({ simulation }: DrawnRun): string[] {
  return simulation.outcome.decisions.flatMap(({ preemption }) => preemption?.victims ?? []);
}

/**
 * A run starts from nothing, but a cluster has the old pods, whose rules still hold against the new ones. So the
 * edit is also rolled out over the workloads as they were.
 */
function* changeoverWarnings({ subject, runs }: Case, mended: readonly KubeObject[]): Task<string[]> {
  const before = new Map(subject.manifest.objects.map((object) => [idOf(object), object]));
  const podsOf = (object: KubeObject | undefined): string =>
    JSON.stringify(object && isWorkload(object) && object.spec.template);
  const changed = mended
    .filter(isWorkload)
    .filter((object) => before.get(idOf(object)) !== object)
    .filter((object) => before.has(idOf(object)) && podsOf(object) !== podsOf(before.get(idOf(object))));
  if (changed.length === 0) return [];
  const ids = new Set(changed.map(idOf));
  const old = mended.map((object) => (ids.has(idOf(object)) ? before.get(idOf(object))! : object));
  const run = yield* rerun(withSpec(old, { steps: changed.map((apply) => ({ apply })) }), runs[0]!.draw);
  const stuck = (run?.playedSteps.at(-1)?.stuck ?? [])
    .filter(({ kind }) => kind === "rollout")
    .map((found) => shortName(found.subject));
  if (stuck.length === 0) return [];
  return [
    `On a running cluster, the rollout that brings this to ${listOf(stuck)} sticks on the old pods. Delete those by hand, that once.`,
  ];
}

/** Undefined unless it mends a target with every seed, and makes nothing worse. */
export function* verify(proposal: Proposal, known: Case): Task<Verified | undefined> {
  const manifest = reread(known.subject.source, proposal.changes);
  if (!manifest || manifest.text === known.subject.source.text) return undefined;
  const runs: DrawnRun[] = [];
  let mends = known.targets;
  for (const before of known.runs.slice(0, proposal.namesPods ? 1 : undefined)) {
    const simulation = yield* rerun(manifest.objects, before.draw);
    if (!simulation || known.aim?.risk?.remainsIn(manifest, simulation)) return undefined;
    const run = { draw: before.draw, simulation };
    const troubles = troublesOf(manifest.objects, run);
    if (troubles.some((trouble) => isWorse(trouble, known.troubles))) return undefined;
    const isCheaper = (simulation.outcome.cost?.total ?? 0) < (before.simulation.outcome.cost?.total ?? 0);
    const isFreed = isCheaper || nodesStaying(simulation) < nodesStaying(before.simulation);
    const wasKept = known.troubles.some(({ kind, draw }) => kind === "kept" && draw === before.draw);
    mends = mends.filter(({ kind, key }) =>
      kind === "kept" ? isFreed || !wasKept : !troubles.some((left) => left.key === key),
    );
    if (mends.length === 0) return undefined;
    runs.push(run);
  }

  const { latent } = yield* latentTroubles(manifest, runs[0]!.simulation, retrials(manifest, known));
  mends = mends.filter(({ key }) => !latent.some((left) => left.key === key));
  const caused = latent.filter((trouble) => isWorse(trouble, known.troubles));
  // Placing a pod takes room whichever way it is done, so there a tighter cluster is a price and not a fault.
  if (
    mends.length === 0 ||
    (caused.length > 0 && !mends.some(({ kind }) => kind === "pending" || kind === "admission"))
  )
    return undefined;
  const victims = victimsOf(runs[0]!);
  const preempts =
    victims.length > victimsOf(known.runs[0]!).length ? [`It preempts ${listOf(victims.map(shortName))}.`] : [];
  const changeover = yield* changeoverWarnings(known, manifest.objects);
  return {
    proposal: withRecreation(proposal),
    manifest,
    runs,
    mends,
    warnings: [...preempts, ...changeover, ...caused.slice(0, 2).map(({ text }) => text)],
  };
}
