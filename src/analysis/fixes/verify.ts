// An edit is believed only after the text has been patched, read afresh and run with every seed.

import type { Simulation } from "../../cluster/results/simulation.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { startCluster } from "../../cluster/whole-engine.ts";
import type { Manifest } from "../../manifest/manifest.ts";
import type { Change } from "../../manifest/patch.ts";
import { idOf } from "../../model/field.ts";
import { isWorkload, type KubeObject, keyOf } from "../../model/objects.ts";
import { listOf, shortName } from "../../model/phrase.ts";
import type { Task } from "../../model/task.ts";
import type { Unchecked } from "../findings/unchecked.ts";
import { workloadKey } from "../run/placement.ts";
import { optionsOf, reread, rerun, type Subject, withSpec } from "../run/rerun.ts";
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
  /** Whether latent troubles were sought in only some of the trials. */
  isPartial: boolean;
  aim?: Aim | undefined;
}

export interface Verified {
  proposal: Omit<Proposal, "changes">;
  manifest: Manifest;
  /** With the scenario's own seed, and how many it was tried with. */
  simulation: Simulation;
  seeds: number;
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

function victimsOf(simulation: Simulation): string[] {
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

/** Those of the targets that the edited scenario's run no longer has. None, if it has anything worse than `before`. */
function mendedIn(
  manifest: Manifest,
  simulation: Simulation,
  before: DrawnRun,
  targets: Trouble[],
  known: Case,
): Trouble[] {
  if (known.aim?.risk?.remainsIn(manifest, simulation)) return [];
  const troubles = troublesOf(manifest.objects, { draw: before.draw, simulation });
  if (troubles.some((trouble) => isWorse(trouble, known.troubles))) return [];
  const isCheaper = (simulation.outcome.cost?.total ?? 0) < (before.simulation.outcome.cost?.total ?? 0);
  const isFreed = isCheaper || nodesStaying(simulation) < nodesStaying(before.simulation);
  const wasKept = known.troubles.some(({ kind, draw }) => kind === "kept" && draw === before.draw);
  return targets.filter(({ kind, key }) =>
    kind === "kept" ? isFreed || !wasKept : !troubles.some((left) => left.key === key),
  );
}

/** What seems new may have been there before the edit, in a trial that was not played then. */
function* causedAmong(latent: readonly Trouble[], { subject, troubles, isPartial }: Case): Task<Trouble[]> {
  const suspects = latent.filter((trouble) => isWorse(trouble, troubles));
  if (suspects.length === 0 || !isPartial) return suspects;
  const isFirst: TableOptions["isFirst"] = (workload) =>
    suspects.some(({ befalls }) => befalls === workloadKey(workload));
  const before = yield* latentTroubles(subject.manifest, subject.simulation, { isFirst, mostOthers: 0 });
  return suspects.filter((trouble) => isWorse(trouble, before.latent));
}

/** Undefined unless it mends a target with every seed, and makes nothing worse. */
export function* verify(proposal: Proposal, known: Case): Task<Verified | undefined> {
  const manifest = reread(known.subject.source, proposal.changes);
  if (!manifest || manifest.text === known.subject.source.text) return undefined;
  const [own, ...others] = known.runs;
  const draws = proposal.namesPods ? [] : others;
  const simulation = yield* rerun(manifest.objects, own!.draw);
  if (!simulation) return undefined;
  let mends = mendedIn(manifest, simulation, own!, known.targets, known);
  if (mends.length === 0) return undefined;
  // The other seeds and the trials branch one cluster, since starting a large one is most of a run.
  const cluster = startCluster(manifest.objects);
  cluster.prepareForManyRuns();
  for (const before of draws) {
    const still = yield* cluster.branch(function* () {
      yield* cluster.playScenario(optionsOf(before.draw));
      return mendedIn(manifest, cluster.simulation(), before, mends, known);
    });
    if (still instanceof Refusal || still.length === 0) return undefined;
    mends = still;
  }

  const { latent } = yield* latentTroubles(manifest, simulation, { ...retrials(manifest, known), cluster });
  mends = mends.filter(({ key }) => !latent.some((left) => left.key === key));
  const caused = yield* causedAmong(latent, known);
  // Placing a pod takes room whichever way it is done, so there a tighter cluster is a price and not a fault.
  if (
    mends.length === 0 ||
    (caused.length > 0 && !mends.some(({ kind }) => kind === "pending" || kind === "admission"))
  )
    return undefined;
  const victims = victimsOf(simulation);
  const preempts =
    victims.length > victimsOf(known.subject.simulation).length
      ? [`It preempts ${listOf(victims.map(shortName))}.`]
      : [];
  const changeover = yield* changeoverWarnings(known, manifest.objects);
  return {
    proposal: withRecreation(proposal),
    manifest,
    simulation,
    seeds: 1 + draws.length,
    mends,
    warnings: [...preempts, ...changeover, ...caused.slice(0, 2).map(({ text }) => text)],
  };
}
