import { findingsOf } from "../analysis/findings/findings.ts";
import { uncheckedOf } from "../analysis/findings/unchecked.ts";
import { type Fixes, fixesOf } from "../analysis/fixes/fixes.ts";
import { findKnob } from "../analysis/knobs/knob.ts";
import { knobsOf } from "../analysis/knobs/knobs.ts";
import { type Odds, type OddsOptions, oddsOf } from "../analysis/odds/odds.ts";
import { load } from "../analysis/run/load.ts";
import type { Subject } from "../analysis/run/rerun.ts";
import { type Safety, type SafetyOptions, safetyOf, type VerdictOptions } from "../analysis/safety/safety.ts";
import { surveyOf } from "../analysis/sweep/survey.ts";
import { type Sweep, sweepOf } from "../analysis/sweep/sweep.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { findByName } from "../model/find-by-name.ts";
import { listOf } from "../model/phrase.ts";
import { finish } from "../model/task.ts";

export type { Finding } from "../analysis/findings/finding.ts";
export type { Fix, Fixes } from "../analysis/fixes/fixes.ts";
export type { Odds } from "../analysis/odds/odds.ts";
export type { Safety } from "../analysis/safety/safety.ts";
export type { Sweep } from "../analysis/sweep/sweep.ts";

export interface AnswerOptions extends VerdictOptions {
  /** Overrides the scenario's. Further runs use the seeds after it. */
  seed?: number;
  /** For objects that name none. */
  namespace?: string;
}

/** Bad input gives diagnostics and an empty answer; none of these functions throws. */
export interface Answer {
  diagnostics: Diagnostic[];
  /** False for bad input, when something is wrong, and when something is unchecked and that is not allowed. */
  passed: boolean;
}

export interface SweepOptions extends AnswerOptions {
  /** A knob's id, such as `web.replicas`. Left out, every knob is swept. */
  knob?: string;
  /** The pod to follow, as `name` or `namespace/name`. */
  pod?: string;
}

export interface Sweeps {
  sweeps: Sweep[];
  /** The ids of all the scenario's knobs. */
  knobs: string[];
}

function passes(sound: boolean, unchecked: readonly unknown[], { allowUnchecked }: VerdictOptions): boolean {
  return sound && (allowUnchecked === true || unchecked.length === 0);
}

function answer<Result extends object>(
  text: string,
  { seed, namespace }: AnswerOptions,
  empty: Result,
  analyse: (subject: Subject) => Result & Pick<Answer, "passed"> & Partial<Answer>,
): Answer & Result {
  const { manifest, diagnostics, simulation } = finish(load({ text, namespace }, { seed }));
  if (!simulation) return { ...empty, diagnostics, passed: false };
  const result = analyse({ source: { text, namespace }, manifest, simulation });
  return { ...result, diagnostics: [...diagnostics, ...(result.diagnostics ?? [])] };
}

/** How often each outcome occurs, over many draws of the ties and of the order of arrival. */
export function odds(text: string, options: AnswerOptions & OddsOptions = {}): Answer & Odds {
  return answer<Odds>(text, options, { runs: 0, arrivals: [], questions: [], notes: [], unchecked: [] }, (subject) => {
    const result = finish(oddsOf(subject, options));
    const sound = result.questions.every(({ outcomes }) => outcomes.every(({ bad }) => !bad));
    return { ...result, passed: passes(sound, result.unchecked, options) };
  });
}

function unknown(noun: "knob" | "pod", name: string, known: readonly string[]): Pick<Answer, "diagnostics" | "passed"> {
  const choices = known.length > 0 ? `Choose from ${listOf([...new Set(known)], 30)}.` : "There is none.";
  const message = `No ${noun === "pod" ? "scheduled pod" : noun} is named ${name}. ${choices}`;
  return { passed: false, diagnostics: [{ severity: "error", code: `unknown-${noun}`, message, line: 1, column: 1 }] };
}

/** Runs a knob's whole range, and finds where the outcome flips. */
export function sweep(text: string, options: SweepOptions = {}): Answer & Sweeps {
  return answer<Sweeps>(text, options, { sweeps: [], knobs: [] }, (subject) => {
    const all = knobsOf(subject.manifest);
    const knobs = all.map(({ id }) => id);
    const passed = passes(
      findingsOf(subject.manifest.objects, subject.simulation).length === 0,
      uncheckedOf(subject),
      options,
    );
    const pods = subject.simulation.outcome.decisions.map(({ pod }) => pod);
    const decision =
      options.pod === undefined ? undefined : findByName([...pods.keys()], options.pod, (index) => pods[index]!).at(-1);
    if (options.pod !== undefined && decision === undefined)
      return { knobs, sweeps: [], ...unknown("pod", options.pod, pods) };
    if (options.knob === undefined) return { passed, knobs, sweeps: finish(surveyOf(subject, all, decision)) };
    const knob = findKnob(all, options.knob);
    if (!knob) return { knobs, sweeps: [], ...unknown("knob", options.knob, knobs) };
    return { passed, knobs, sweeps: [finish(sweepOf(subject, knob, { decision }))] };
  });
}

/** Tries each rollout, drain, node loss and zone loss, and judges the scenario's expectations. */
export function check(text: string, options: AnswerOptions & SafetyOptions = {}): Answer & Safety {
  const empty: Safety = {
    passed: false,
    faults: [],
    expectations: [],
    rows: [],
    unchecked: [],
    seeds: 0,
    trials: 0,
    notes: [],
  };
  return answer(text, options, empty, (subject) => finish(safetyOf(subject, options)));
}

/** Small edits that mend what is wrong, each proved by running it. */
export function fix(text: string, options: AnswerOptions = {}): Answer & Fixes {
  const empty: Fixes = { problems: [], fixes: [], tried: 0, seeds: 0, notes: [], unchecked: [] };
  return answer(text, options, empty, (subject) => {
    const { sound, ...result } = finish(fixesOf(subject));
    return { ...result, passed: passes(sound, result.unchecked, options) };
  });
}
