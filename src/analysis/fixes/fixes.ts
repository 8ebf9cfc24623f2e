// Small edits that have been tried, and work.
import type { Simulation } from "../../cluster/results/simulation.ts";
import { plural } from "../../model/phrase.ts";
import type { Progress, Task } from "../../model/task.ts";
import { publicUnchecked, type UncheckedFinding, uncheckedOf } from "../findings/unchecked.ts";
import { affordableRuns, drawsOf, during, rerun, type Subject } from "../run/rerun.ts";
import type { DrawnRun } from "../safety/table.ts";
import { deadEndNotes } from "./dead-ends.ts";
import { type DiffHunk, hunksBetween } from "./diff.ts";
import { remediesFor } from "./remedies/remedies.ts";
import { dosedField, type Remedy, together } from "./remedies/remedy.ts";
import { distinct, LATENT_SEEDS, latentTroubles, type Trouble, troublesOf } from "./troubles.ts";
import { type Aim, type Case, retrials, type Verified, verify } from "./verify.ts";

export interface Fix {
  title: string;
  /** The whole mended scenario. */
  text: string;
  diff: DiffHunk[];
  givesUp: string;
  /** What running it showed besides, a sentence each. */
  warnings: string[];
  /** Whether it changes how the scheduler or the autoscaler is run, which a managed cluster may not allow. */
  controlPlane: boolean;
  /** The problems that it does not mend. */
  leaves: string[];
}

export interface Fixes {
  /** What the fixes are for, a sentence each. */
  problems: string[];
  /** The most complete and least costly first. */
  fixes: Fix[];
  /** How many edits were run, and with how many seeds each fix was. */
  tried: number;
  seeds: number;
  notes: string[];
  /** What may hide a problem, since it was not simulated. */
  unchecked: UncheckedFinding[];
}

const SECONDS = 30;
const SEEDS = 12;
/** With more, an edit is run with no more seeds than the safety check uses. */
const MANY_PODS = 1000;
const MOST_TARGETS = 6;
const MOST_TRIALS = 100;
const FEWEST_EDITS = 8;
/** An edit that fails usually does so at its first seed; one that works is run many times over. */
const RUNS_A_SEED = 60;

/** The scenario's own run, which is at hand, and the same with other seeds. */
function* runsOf({ manifest, simulation }: Subject, seeds: number): Task<DrawnRun[]> {
  const runs: DrawnRun[] = [];
  for (const draw of drawsOf(simulation, seeds)) {
    const run = draw.own ? simulation : yield* during({ done: 0, total: 1 }, rerun(manifest.objects, draw));
    if (run) runs.push({ draw, simulation: run });
  }
  return runs;
}

/** What the run itself shows comes first, then a node that will not go, then what would stick one day or may. */
function tiersOf(troubles: readonly Trouble[]): Trouble[][] {
  const all = distinct(troubles);
  const tiers = [
    all.filter(({ kind, draw }) => kind !== "kept" && kind !== "warning" && !draw.trial),
    all.filter(({ kind }) => kind === "kept"),
    all.filter(({ draw }) => draw.trial),
    all.filter(({ kind }) => kind === "warning"),
  ];
  return tiers.filter((tier) => tier.length > 0);
}

function isHarmless({ kind }: Trouble): boolean {
  return kind === "kept" || kind === "warning";
}

function isBeyondEdits({ kind }: Trouble): boolean {
  return kind === "kept" || kind === "replacement" || kind === "down" || kind === "unready";
}

/** A case that follows from an `earlier` one by an edit tries again only what that edit bears on. */
function* caseOf(
  subject: Subject,
  runs: DrawnRun[],
  trials: number,
  { earlier, aim }: { earlier?: Case; aim?: Aim | undefined },
): Task<Case> {
  const { manifest, simulation } = subject;
  const shown = runs.flatMap((run) => troublesOf(manifest.objects, run));
  const limits = earlier ? retrials(manifest, earlier) : { mostOthers: trials };
  let found = yield* latentTroubles(manifest, simulation, limits);
  // What is wrong with the user's own comes first. Only every trial can say that nothing is wrong.
  const isWanted = (trouble: Trouble): boolean => (aim ? trouble.key === aim.key : !isHarmless(trouble));
  if (!earlier && found.isPartial && !aim?.risk && ![...shown, ...found.latent].some(isWanted))
    found = yield* latentTroubles(manifest, simulation);
  const { latent, untried, isPartial } = found;
  const isAimedAt = ({ key }: Trouble): boolean | undefined => earlier?.targets.some((target) => target.key === key);
  const standing = earlier?.troubles.filter((trouble) => trouble.befalls && !isAimedAt(trouble)) ?? [];
  const troubles = [...shown, ...latent, ...standing];
  return { subject, runs, troubles, trials, untried, isPartial, targets: tiersOf(troubles)[0] ?? [] };
}

function* runShowing({ draw }: Trouble, { subject, runs }: Case): Task<Simulation | undefined> {
  return runs.find((run) => run.draw === draw)?.simulation ?? (yield* rerun(subject.manifest.objects, draw));
}

function* remediesOf(known: Case): Task<Remedy[]> {
  if (known.aim?.risk) return known.aim.risk.remedies.filter((remedy) => remedy.length > 0);
  const seen = new Set<string>();
  const isNew = (changes: unknown): boolean => seen.size < seen.add(JSON.stringify(changes)).size;
  const remedies: Remedy[] = [];
  for (const trouble of known.targets.slice(0, MOST_TARGETS)) {
    const run = yield* runShowing(trouble, known);
    const found = run ? remediesFor(trouble, known.subject.manifest, run) : [];
    remedies.push(...found.map((remedy) => remedy.filter(({ changes }) => changes.length > 0 && isNew(changes))));
  }
  return remedies.filter((remedy) => remedy.length > 0);
}

/** Counts edits against a limit, so that a large cluster gets an answer too. */
interface Allowance {
  tried: number;
  most: number;
}

/** A remedy's best dose. */
interface Best extends Verified {
  dosed: string | undefined;
}

function byMerit(a: Verified, b: Verified): number {
  const cost = ({ warnings, proposal }: Verified): number =>
    2 * Number(proposal.controlPlane === true) + Math.sign(warnings.length);
  return b.mends.length - a.mends.length || cost(a) - cost(b);
}

/** When not every dose can be tried, the largest is kept, as the likeliest to work. */
function rationed(remedy: Remedy, most: number): Remedy {
  return remedy.filter((_, index) => index < most - 1 || (most > 0 && index === remedy.length - 1));
}

/** Two troubles may lead to one idea, in the same dose or another. */
function repeats(later: Best, earlier: Best): boolean {
  if (later.manifest.text === earlier.manifest.text || later.proposal.title === earlier.proposal.title) return true;
  return later.dosed !== undefined && later.dosed === earlier.dosed && later.mends.length <= earlier.mends.length;
}

/** Of each remedy, the smallest dose that mends the most. */
function* search(known: Case, allowance: Allowance): Task<Verified[]> {
  const remedies = yield* during({ done: 0, total: 1 }, remediesOf(known));
  const found: Best[] = [];
  for (const [done, remedy] of remedies.entries()) {
    const progress: Progress = { done, total: remedies.length };
    const share = Math.ceil((allowance.most - allowance.tried) / (remedies.length - done));
    let best: Best | undefined;
    for (const proposal of rationed(remedy, share)) {
      allowance.tried++;
      const verified = yield* during(progress, verify(proposal, known));
      if (verified && verified.mends.length > (best?.mends.length ?? 0))
        best = { ...verified, dosed: dosedField(proposal) };
      if (best?.mends.length === known.targets.length) break;
    }
    if (best && !found.some((earlier) => repeats(best, earlier))) found.push(best);
  }
  return found.sort(byMerit);
}

/** An edit that mends a part, then the best for what is left, and so on. One that is enough alone is no part. */
function* combine(
  first: Verified,
  complete: readonly Verified[],
  known: Case,
  allowance: Allowance,
): Task<Verified | undefined> {
  const parts = [first];
  let mends = first.mends;
  for (let last = first; mends.length < known.targets.length; ) {
    const { manifest, simulation, seeds } = last;
    const subject = {
      source: { ...known.subject.source, text: manifest.text },
      manifest,
      simulation,
    };
    const rest = yield* caseOf(subject, yield* runsOf(subject, seeds), known.trials, { earlier: known });
    const targets = distinct(rest.troubles).filter(({ key }) => known.targets.some((target) => target.key === key));
    const found = yield* search({ ...rest, targets }, allowance);
    const next = found.find(({ proposal }) => complete.every((whole) => whole.proposal.title !== proposal.title));
    if (!next || parts.length === MOST_TARGETS) return undefined;
    parts.push(next);
    mends = [...mends, ...next.mends];
    last = next;
  }
  const proposal = together(parts.map((part) => part.proposal));
  return { ...parts.at(-1)!, proposal, mends, warnings: [...new Set(parts.flatMap(({ warnings }) => warnings))] };
}

/** Beside an edit that mends everything, one that mends a part is only noise. */
function* offersFor(known: Case, allowance: Allowance): Task<Verified[]> {
  const found = yield* search(known, allowance);
  const complete = found.filter(({ mends }) => mends.length === known.targets.length);
  const partial = found[complete.length];
  const combined = partial && (yield* during({ done: 1, total: 1 }, combine(partial, complete, known, allowance)));
  return [...(complete.length > 0 ? complete : found), ...(combined ? [combined] : [])].sort(byMerit);
}

function fixOf(
  { proposal, manifest: { text }, mends, warnings }: Verified,
  subject: Subject,
  problems: readonly Trouble[],
): Fix {
  const { title, givesUp, controlPlane = false } = proposal;
  const left = problems.filter(({ key }) => !mends.some((mended) => mended.key === key));
  const leaves = left.map((trouble) => trouble.text);
  return { title, text, diff: hunksBetween(subject.source.text, text), givesUp, warnings, controlPlane, leaves };
}

/** What is wrong, where no offer mends it. */
function* deadEndsOf(known: Case, passedOver: readonly Trouble[], offered: readonly Verified[]): Task<string[]> {
  const { manifest } = known.subject;
  const mended = new Set(offered.flatMap(({ mends }) => mends.map(({ key }) => key)));
  const notes: string[] = [];
  for (const trouble of [...passedOver, ...known.targets]
    .slice(0, MOST_TARGETS)
    .filter(({ key }) => !mended.has(key))) {
    const run = yield* runShowing(trouble, known);
    if (run) notes.push(...deadEndNotes(trouble, manifest, run));
  }
  return [...new Set(notes)];
}

function targetsOf({ key, risk }: Aim, { troubles, runs }: Case): Trouble[] {
  if (risk) return [{ kind: "risk", key, text: risk.text, draw: runs[0]!.draw }];
  return distinct(troubles).filter((trouble) => trouble.key === key);
}

/** `sound`: nothing is wrong that would fail the safety check. A node that stays is no such thing. */
export function* fixesOf(subject: Subject, aim?: Aim): Task<Fixes & { sound: boolean }> {
  const affordable = affordableRuns(subject, SECONDS);
  const mostSeeds = subject.simulation.outcome.pods.length > MANY_PODS ? LATENT_SEEDS : SEEDS;
  const seeds = Math.max(1, Math.min(mostSeeds, Math.floor(affordable / RUNS_A_SEED)));
  const trials = Math.min(MOST_TRIALS, affordable / RUNS_A_SEED);
  const known = yield* caseOf(subject, yield* runsOf(subject, seeds), trials, { aim });
  if (aim) Object.assign(known, { aim, targets: targetsOf(aim, known) });
  const allowance = {
    tried: 0,
    most: Math.max(FEWEST_EDITS, Math.floor(affordableRuns(subject, SECONDS, { rereads: true }) / 3)),
  };
  let offered = yield* offersFor(known, allowance);
  // What no edit mends must not hide a later trouble that has a fix. A node that no edit frees is simply needed.
  const passedOver: Trouble[] = [];
  for (const next of tiersOf(known.troubles).slice(1)) {
    if (aim || offered.length > 0 || !known.targets.every(isBeyondEdits)) break;
    passedOver.push(...known.targets.filter(({ kind }) => kind !== "kept"));
    known.targets = next;
    offered = yield* offersFor(known, allowance);
  }
  const unsought = known.targets.length - MOST_TARGETS;
  return {
    sound: !known.isPartial && known.troubles.every(isHarmless),
    unchecked: [...uncheckedOf(subject), ...known.untried].map(publicUnchecked),
    problems: [...passedOver, ...known.targets].map(({ text }) => text),
    fixes: offered.map((verified) => fixOf(verified, subject, [...passedOver, ...known.targets])),
    tried: allowance.tried,
    seeds: known.runs.length,
    notes: [
      ...(yield* during({ done: 1, total: 1 }, deadEndsOf(known, passedOver, offered))),
      ...(unsought > 0 ? [`Edits were sought for the first ${plural(MOST_TARGETS, "problem")} only.`] : []),
      ...(seeds < LATENT_SEEDS && allowance.tried > 0
        ? ["The cluster is large, so fewer edits and seeds were tried."]
        : []),
    ],
  };
}
