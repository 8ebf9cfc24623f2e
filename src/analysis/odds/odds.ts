// How often each outcome occurs, over many draws of the ties and of the order of arrival.

import type { Simulation } from "../../cluster/results/simulation.ts";
import { Refusal } from "../../cluster/state/refusal.ts";
import { startCluster } from "../../cluster/whole-engine.ts";
import { ensure, sumOf } from "../../model/collections.ts";
import { specOf } from "../../model/objects.ts";
import { plural } from "../../model/phrase.ts";
import { releaseNamed } from "../../model/releases.ts";
import type { Task } from "../../model/task.ts";
import { publicUnchecked, type UncheckedFinding, uncheckedOf } from "../findings/unchecked.ts";
import { type Arrival, affordableRuns, during, optionsOf, type Subject, seedAfter } from "../run/rerun.ts";
import { type Question, questionsOf, resultOf, scheduledWorkloads } from "./questions.ts";

export interface OddsOptions {
  /** For each order of arrival. By default 1,000 in all, or fewer for a large cluster. */
  runs?: number;
  /** The first seed. It is not the scenario's, so that opening one of the runs leaves the odds as they are. */
  seed?: number;
}

export interface Chance {
  arrival: Arrival;
  runs: number;
  /** From 0 to 1, of the runs with this order of arrival. */
  share: number;
  /** The seed of a run that shows it; null if none did. */
  seed: number | null;
}

export interface OddsOutcome {
  /** "all 3 in one zone". */
  outcome: string;
  /** A pod is Pending, something sticks or an expectation fails. */
  bad: boolean;
  /** One for each order of arrival. */
  chances: Chance[];
}

export interface Odds {
  /** For each order of arrival. It is 1, whatever was asked, when nothing was left to chance. */
  runs: number;
  arrivals: Arrival[];
  /** Those with several outcomes first, and the likeliest outcome first. */
  questions: { subject: string; outcomes: OddsOutcome[] }[];
  /** What was assumed or left out, a sentence each. */
  notes: string[];
  unchecked: UncheckedFinding[];
}

type Answers = ReturnType<Question["answer"]>[];

const RUNS = 1000;
const FEWEST_RUNS = 3;
const SECONDS = 10;
const MOST_WORKLOADS = 40;

/** Interleaving changes nothing unless several workloads arrive. */
function arrivalsOf(simulation: Simulation): Arrival[] {
  return scheduledWorkloads(simulation, simulation.playedSteps[0]?.end).length > 1
    ? ["in-order", "interleaved"]
    : ["in-order"];
}

function notesOf({ manifest, simulation }: Subject, arrivals: readonly Arrival[], refused: number): string[] {
  const { ties = {}, scheduler } = specOf(manifest.objects);
  const { traits } = releaseNamed(scheduler);
  const unasked = scheduledWorkloads(simulation).length - MOST_WORKLOADS;
  return [
    arrivals.length > 1
      ? "The draws are assumed uniform: each tied node is as likely to win and, when interleaved, each workload to send the next pod."
      : "The draws are assumed uniform: each tied node is as likely to win.",
    traits.tiesAreRaced &&
      `Scheduler ${scheduler} leaves a tie to the order in which its filters finish, which need not be fair.`,
    !traits.schedulingFramework && `Scheduler ${scheduler} takes tied nodes in turn, so only the first turn is drawn.`,
    Object.keys(ties).length > 0 && "The scenario's pinned ties are ignored.",
    unasked > 0 && `${plural(unasked, "more workload")} count only towards the whole cluster.`,
    refused > 0 && `In ${plural(refused, "run")} a step named a pod or node that was not there.`,
  ].filter((note) => typeof note === "string");
}

export function* oddsOf(subject: Subject, options: OddsOptions = {}): Task<Odds> {
  const { manifest, simulation } = subject;
  const arrivals = arrivalsOf(simulation);
  const affordable = Math.min(RUNS, affordableRuns(subject, SECONDS));
  const wanted = options.runs ?? Math.max(FEWEST_RUNS, Math.floor(affordable / arrivals.length));
  // With no run at all, nothing would be seen to fail.
  let runs = Math.max(1, Math.floor(wanted) || 0);
  const questions = questionsOf(subject, MOST_WORKLOADS);
  const tallies = new Map(questions.map((question): [Question, Map<string, OddsOutcome>] => [question, new Map()]));
  let refused = 0;

  const cluster = startCluster(manifest.objects);
  cluster.prepareForManyRuns();
  /** By order of arrival, the answers of a run in which the seed had no say. Every other seed would give them too. */
  const certain: (Answers | undefined)[] = arrivals.map(() => undefined);
  function* answersFor(seed: number, order: number): Task<Answers> {
    const result = yield* cluster.branch(function* () {
      yield* cluster.playScenario(optionsOf({ seed, arrival: arrivals[order] }));
      const result = resultOf(manifest.objects, cluster.simulation({ withFindings: false }));
      const answers = questions.map((question) => question.answer(result));
      if (!cluster.plane.cluster.leftToChance) certain[order] = answers;
      return answers;
    });
    if (!(result instanceof Refusal)) return result;
    refused++;
    return questions.map(() => ({ outcome: "a step cannot run", bad: true }));
  }

  for (let done = 0; done < runs * arrivals.length; done++) {
    const order = done % arrivals.length;
    const seed = seedAfter(options.seed ?? 1, done);
    const answers = certain[order] ?? (yield* during({ done, total: runs * arrivals.length }, answersFor(seed, order)));
    if (certain.every(Boolean)) runs = 1;
    for (const [index, tally] of [...tallies.values()].entries()) {
      const answer = answers[index]!;
      const none = (): Chance[] => arrivals.map((arrival) => ({ arrival, runs: 0, share: 0, seed: null }));
      const chance = ensure(tally, answer.outcome, () => ({ ...answer, chances: none() })).chances[order]!;
      chance.share = ++chance.runs / runs;
      chance.seed ??= seed;
    }
  }

  const count = ({ chances }: OddsOutcome): number => sumOf(chances, (chance) => chance.runs);
  const answered = [...tallies].map(([{ subject }, tally]) => ({
    subject,
    outcomes: [...tally.values()].sort((a, b) => count(b) - count(a)),
  }));
  answered.sort((a, b) => Number(b.outcomes.length > 1) - Number(a.outcomes.length > 1));
  const unchecked = uncheckedOf(subject).map(publicUnchecked);
  const notes = certain.every(Boolean)
    ? ["Nothing was left to chance, so one run tells all."]
    : notesOf(subject, arrivals, refused);
  return { runs, arrivals, questions: answered, notes, unchecked };
}
