import type { Change } from "../manifest/patch.ts";
import type { SchedulerVersion } from "../model/releases.ts";
import { pinBaseline } from "./compare.ts";
import { setBaseline, useDocument } from "./document.ts";
import { edit } from "./edit.ts";

export function releaseChange(version: SchedulerVersion): Change {
  return { op: "set", field: { object: "Scenario", path: ["spec", "scheduler"] }, value: version };
}

export function chooseRelease(version: SchedulerVersion): Promise<boolean> {
  return edit([releaseChange(version)]);
}

/** Pins the run on show, and moves the text on to the other release. */
export async function compareWithRelease(version: SchedulerVersion): Promise<void> {
  const { baseline } = useDocument.getState();
  pinBaseline();
  if (!(await chooseRelease(version))) setBaseline(baseline);
}

export async function returnToRelease(version: SchedulerVersion): Promise<void> {
  if (await chooseRelease(version)) setBaseline(undefined);
}
