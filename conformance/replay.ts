// Runs a recording's scenario through the library, and throws at the first difference from the real programs.
import { isDeepStrictEqual } from "node:util";
import { type Run, simulate } from "../src/api/index.ts";
import { bareName } from "../src/model/phrase.ts";
import { DEFAULT_VERSION, minorOf } from "../src/model/releases.ts";
import { API_VERSION } from "../src/model/scenario.ts";
import { parseDocuments, printDocuments } from "./documents.ts";
import type {
  AutoscalerRecording,
  DecisionsRecording,
  DeschedulerRecording,
  KarpenterRecording,
  RecordedDecision,
  Recording,
  RefusalsRecording,
  StepsRecording,
} from "./recording.ts";
import { outcomeOf, passOf, roundOf, verdictOf } from "./summaries.ts";

const STEP_SEEDS = 30;
const AUTOSCALER_SEEDS = 10;

function same(what: string, ours: unknown, real: unknown): void {
  if (isDeepStrictEqual(ours, real)) return;
  throw new Error(`${what}: got ${JSON.stringify(ours)}, real ${JSON.stringify(real)}`);
}

function runWithoutErrors(...parameters: Parameters<typeof simulate>): Run {
  const run = simulate(...parameters);
  const errors = run.diagnostics.filter(({ severity }) => severity === "error").map(({ message }) => message);
  same("errors", errors, []);
  return run;
}

function compareScores(
  at: string,
  { nodes }: ReturnType<Run["explain"]>,
  { scores: real = {} }: RecordedDecision,
): void {
  const feasible = nodes.filter(({ rejections }) => rejections.length === 0);
  same(`${at} feasible nodes`, feasible.map(({ name }) => name).sort(), Object.keys(real).sort());
  // Adding 0 turns -0 into 0.
  for (const { name, scores } of feasible) {
    for (const [plugin, { normalized, weight, weighted }] of Object.entries(scores)) {
      same(`${at} ${plugin} on ${name}, normalized × weight`, normalized * weight + 0, weighted + 0);
    }
    // With one feasible node the real scheduler scores nothing. A skipped plugin counts as 0.
    if (feasible.length === 1) continue;
    for (const plugin of Object.keys({ ...scores, ...real[name] })) {
      same(`${at} ${plugin} on ${name}`, (scores[plugin]?.weighted ?? 0) + 0, real[name]?.[plugin] ?? 0);
    }
  }
}

/** The scenario on the release of the program that was recorded, unless it names its own. */
function onItsRelease({ source, kubernetes }: DecisionsRecording | RefusalsRecording): string {
  const scheduler = minorOf(kubernetes);
  if (scheduler === DEFAULT_VERSION || parseDocuments(source).some(({ kind }) => kind === "Scenario")) return source;
  return `${source}\n---\n${printDocuments([{ apiVersion: API_VERSION, kind: "Scenario", spec: { scheduler } }])}`;
}

function replayDecisions(recording: DecisionsRecording): void {
  const { decisions } = recording;
  const run = runWithoutErrors(onItsRelease(recording), { ties: decisions.map(({ node }) => node) });
  for (const [index, real] of decisions.entries()) {
    const at = `decision ${index} (${real.pod})`;
    const { pod, node, message, preemption } = run.decisions[index] ?? {};
    same(`${at} pod`, pod, real.pod);
    compareScores(at, run.explain(index), real);
    same(`${at} node`, node, real.node);
    if (real.message) same(`${at} message`, message, real.message);
    same(
      `${at} preemption`,
      preemption && { node: preemption.node, victims: preemption.victims.toSorted() },
      real.preemption,
    );
  }
  // A retried pod may preempt later on, so the final state is compared only when every pod landed at once.
  if (decisions.some(({ node }) => !node)) return;
  for (const { pod, node } of decisions) {
    same(`final node of ${pod}`, run.pods.find((other) => other.pod === pod)?.node, node);
  }
}

function runSeeds(source: string, count: number): Run[] {
  return Array.from({ length: count }, (_, index) => runWithoutErrors(source, { seed: index + 1 }));
}

function replaySteps({ source, outcomes }: StepsRecording): void {
  const seen = runSeeds(source, STEP_SEEDS).map(({ pods }) => outcomeOf(pods));
  // A few real runs can miss a rare outcome, so a third of the seeds may end in one that was not recorded.
  const unrecorded = seen.filter((outcome) => !outcomes.includes(outcome));
  if (unrecorded.length > STEP_SEEDS / 3 || outcomes.some((outcome) => !seen.includes(outcome))) {
    same(`outcomes over ${STEP_SEEDS} seeds`, [...new Set(seen)], outcomes);
  }
}

function replayAutoscaler({ source, verdicts }: AutoscalerRecording): void {
  for (const [index, { autoscaler }] of runSeeds(source, AUTOSCALER_SEEDS).entries()) {
    const verdict = autoscaler[0] ? verdictOf(autoscaler[0]) : "no loop";
    if (!verdicts.includes(verdict)) same(`first loop with seed ${index + 1}`, verdict, verdicts.join(" or "));
  }
}

function replayKarpenter(recording: KarpenterRecording): void {
  const runs = runSeeds(recording.source, AUTOSCALER_SEEDS).map(({ karpenter }) => karpenter);
  const real = "provisioning" in recording ? recording.provisioning : recording.disruption;
  const rounds = runs.map((all) => ("provisioning" in recording ? all[0] : all.find(({ disrupted }) => disrupted)));
  const differing = rounds.map((round) => (round ? roundOf(round) : "")).filter((ours) => ours !== real);
  // A few real runs can miss a tie, so half of the seeds may differ.
  if (differing.length > AUTOSCALER_SEEDS / 2) same("first round", differing[0], real);
  for (const [node, text] of Object.entries("kept" in recording ? recording.kept : {})) {
    const ours = runs[0]?.at(-1)?.kept[node];
    if (!ours?.includes(text)) same(`why ${node} stays`, ours, text);
  }
}

function replayRefusals(recording: RefusalsRecording): void {
  const stuck = runWithoutErrors(onItsRelease(recording)).steps[0]!.stuck;
  same(
    "refused pods",
    stuck.map(({ subject }) => bareName(subject)),
    recording.refused,
  );
}

function replayDescheduler({ source, pass }: DeschedulerRecording): void {
  const passes = runSeeds(source, AUTOSCALER_SEEDS).map(({ descheduler: [first] }) => first && passOf(first));
  const differing = passes.filter((ours) => ours !== pass);
  // A few real runs can miss a tie, so half of the seeds may differ.
  if (differing.length > AUTOSCALER_SEEDS / 2) same("the pass", differing[0], pass);
}

export function replay(recording: Recording): void {
  if ("decisions" in recording) replayDecisions(recording);
  else if ("refused" in recording) replayRefusals(recording);
  else if ("outcomes" in recording) replaySteps(recording);
  else if ("descheduler" in recording) replayDescheduler(recording);
  else if ("karpenter" in recording) replayKarpenter(recording);
  else replayAutoscaler(recording);
}
