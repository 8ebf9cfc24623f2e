import { findingsOf } from "../analysis/findings/findings.ts";
import { uncheckedOf } from "../analysis/findings/unchecked.ts";
import { type Fixes, fixesOf } from "../analysis/fixes/fixes.ts";
import { findKnob } from "../analysis/knobs/knob.ts";
import { knobsOf } from "../analysis/knobs/knobs.ts";
import { type Odds, type OddsOptions, oddsOf } from "../analysis/odds/odds.ts";
import { type Safety, type SafetyOptions, safetyOf } from "../analysis/safety/safety.ts";
import { surveyOf } from "../analysis/sweep/survey.ts";
import { type Sweep, sweepOf } from "../analysis/sweep/sweep.ts";
import { findByName } from "../model/find-by-name.ts";
import { finish } from "../model/task.ts";
import { type Answer, type AnswerOptions, answer, passes, unknown } from "./answer.ts";

export type { Finding } from "../analysis/findings/finding.ts";
export type { Fix, Fixes } from "../analysis/fixes/fixes.ts";
export type { Odds } from "../analysis/odds/odds.ts";
export type { Safety } from "../analysis/safety/safety.ts";
export type { Sweep } from "../analysis/sweep/sweep.ts";
export type { Answer, AnswerOptions } from "./answer.ts";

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

/** How often each outcome occurs, over many draws of the ties and of the order of arrival. */
export function odds(text: string, options: AnswerOptions & OddsOptions = {}): Answer & Odds {
  return answer<Odds>(text, options, { runs: 0, arrivals: [], questions: [], notes: [], unchecked: [] }, (subject) => {
    const result = finish(oddsOf(subject, options));
    const sound = result.questions.every(({ outcomes }) => outcomes.every(({ bad }) => !bad));
    return { ...result, passed: passes(sound, result.unchecked, options) };
  });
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
      return { knobs, sweeps: [], ...unknown("pod", options.pod, pods, "scheduled pod") };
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
