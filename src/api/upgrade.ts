import { publicUnchecked, type UncheckedFinding, uncheckedOf } from "../analysis/findings/unchecked.ts";
import type { Subject } from "../analysis/run/rerun.ts";
import { type Upgrade, upgradeOf } from "../analysis/upgrade/upgrade.ts";
import { simulateObjects } from "../cluster/whole-engine.ts";
import { releaseOfNodes } from "../model/node-release.ts";
import { type KubeObject, specOf } from "../model/objects.ts";
import { DEFAULT_VERSION, type SchedulerVersion, upgradeTargetOf } from "../model/releases.ts";
import { API_VERSION } from "../model/scenario.ts";
import { finish } from "../model/task.ts";
import { SCHEDULER_VERSIONS } from "../model/versions.ts";
import { type Answer, type AnswerOptions, answer, passes, refused, unknown } from "./answer.ts";

export { upgradeSentence } from "../analysis/upgrade/sentence.ts";
export { SCHEDULER_VERSIONS, type SchedulerVersion, type Upgrade };

export interface UpgradeOptions extends AnswerOptions {
  /** If left out, the scenario's release, or else that of its nodes. */
  from?: SchedulerVersion;
  /** If left out, the newest that is checked against the real program, or else the next. */
  to?: SchedulerVersion;
}

export interface UpgradeAnswer extends Upgrade {
  /** What was not simulated on the release that is upgraded to. */
  unchecked: UncheckedFinding[];
}

function uncheckedOn(scheduler: SchedulerVersion, { manifest }: Subject, seed: number | undefined): UncheckedFinding[] {
  const objects: KubeObject[] = [
    ...manifest.objects.filter(({ kind }) => kind !== "Scenario"),
    { apiVersion: API_VERSION, kind: "Scenario", spec: { ...specOf(manifest.objects), scheduler } },
  ];
  return uncheckedOf({ manifest, simulation: finish(simulateObjects(objects, { seed })) }).map(publicUnchecked);
}

/** Runs a scenario on two releases: which pods land elsewhere, and why. It passes if no more pods end Pending. */
export function upgrade(text: string, options: UpgradeOptions = {}): Answer & UpgradeAnswer {
  const empty: UpgradeAnswer = {
    from: options.from ?? DEFAULT_VERSION,
    to: options.to ?? DEFAULT_VERSION,
    moves: [],
    moved: 0,
    pending: { before: 0, after: 0 },
    changes: [],
    notes: [],
    unchecked: [],
  };
  const { diagnostics, ...rest } = answer(text, options, empty, (subject) => {
    const { objects } = subject.manifest;
    const { from = specOf(objects).scheduler ?? releaseOfNodes(objects)?.release ?? DEFAULT_VERSION, seed } = options;
    const { to = upgradeTargetOf(from) ?? from } = options;
    const unlisted = [from, to].find((version) => !SCHEDULER_VERSIONS.includes(version));
    if (unlisted !== undefined) return { ...empty, ...unknown("release", unlisted, SCHEDULER_VERSIONS) };
    const result = finish(upgradeOf(objects, from, to, seed));
    if ("refusal" in result) return { ...empty, ...refused("invalid", result.refusal) };
    const unchecked = uncheckedOn(to, subject, seed);
    return { ...result, unchecked, passed: passes(result.pending.after <= result.pending.before, unchecked, options) };
  });
  // That note is about the scenario's own release, which may be neither of the two.
  return { ...rest, diagnostics: diagnostics.filter(({ code }) => code !== "version-differs") };
}
