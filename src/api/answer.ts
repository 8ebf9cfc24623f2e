// What every answer shares: loading the text, and the verdict.
import { load } from "../analysis/run/load.ts";
import type { Subject } from "../analysis/run/rerun.ts";
import type { VerdictOptions } from "../analysis/safety/safety.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { listOf } from "../model/phrase.ts";
import { finish } from "../model/task.ts";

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

export function passes(sound: boolean, unchecked: readonly unknown[], { allowUnchecked }: VerdictOptions): boolean {
  return sound && (allowUnchecked === true || unchecked.length === 0);
}

export function answer<Result extends object>(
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

/** For an option that cannot be followed. */
export function refused(code: string, message: string): Answer {
  return { passed: false, diagnostics: [{ severity: "error", code, message, line: 1, column: 1 }] };
}

export function unknown(noun: string, name: string, known: readonly string[], described = noun): Answer {
  const choices = known.length > 0 ? `Choose from ${listOf([...new Set(known)], 30)}.` : "There is none.";
  return refused(`unknown-${noun}`, `No ${described} is named ${name}. ${choices}`);
}
