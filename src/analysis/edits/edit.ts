import type { Manifest } from "../../manifest/manifest.ts";
import type { Change } from "../../manifest/patch.ts";
import type { Timeline } from "../../model/timeline.ts";

/** What an edit is worked out from: a text that runs, and its run. */
export interface CurrentRun {
  manifest: Manifest;
  timeline: Timeline;
}

export interface Edit {
  changes: Change[];
  /** What it does, and anything else that it has to change, a sentence each. */
  said: string[];
  /** Whether steps are added at the end. */
  addsSteps?: boolean;
}

export interface Refused {
  refusal: string;
}

/** The first of `stem-1`, `stem-2`, ... that is free. */
export function numberedName(stem: string, taken: ReadonlySet<string>, from = 1): string {
  let number = from;
  while (taken.has(`${stem}-${number}`)) number++;
  return `${stem}-${number}`;
}

/** The first of the names that is free, or else the first with a number. */
export function freeName(names: readonly [string, ...string[]], taken: ReadonlySet<string>): string {
  return names.find((name) => !taken.has(name)) ?? numberedName(names[0], taken, 2);
}
