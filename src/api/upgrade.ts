import { load } from "../analysis/run/load.ts";
import { type Upgrade, upgradeOf } from "../analysis/upgrade/upgrade.ts";
import type { Diagnostic } from "../model/diagnostic.ts";
import { specOf } from "../model/objects.ts";
import { DEFAULT_VERSION, type SchedulerVersion, upgradeTargetOf } from "../model/releases.ts";
import { finish } from "../model/task.ts";
import { SCHEDULER_VERSIONS } from "../model/versions.ts";

export { upgradeSentence } from "../analysis/upgrade/sentence.ts";
export { SCHEDULER_VERSIONS, type SchedulerVersion, type Upgrade };

export interface UpgradeOptions {
  /** The scenario's own release, if left out. */
  from?: SchedulerVersion;
  /** If left out, the newest that is checked against the real program, or else the next. */
  to?: SchedulerVersion;
  /** Overrides the scenario's. */
  seed?: number;
  /** For objects that name none. */
  namespace?: string;
}

/** Runs a scenario on two releases: which pods land elsewhere, and through which change. It never throws. */
export function upgrade(text: string, options: UpgradeOptions = {}): Upgrade & { diagnostics: Diagnostic[] } {
  const { seed, namespace } = options;
  const { manifest, diagnostics, simulation } = finish(load({ text, namespace }, { seed }));
  const { from = specOf(manifest.objects).scheduler ?? DEFAULT_VERSION } = options;
  const { to = upgradeTargetOf(from) ?? from } = options;
  const empty = { from, to, moves: [], moved: 0, pending: { before: 0, after: 0 }, changes: [], notes: [] };
  const refused = (code: string, message: string): ReturnType<typeof upgrade> => ({
    ...empty,
    diagnostics: [...diagnostics, { severity: "error", code, message, line: 1, column: 1 }],
  });
  if (!simulation) return { ...empty, diagnostics };
  const unknown = [from, to].find((version) => !SCHEDULER_VERSIONS.includes(version));
  if (unknown !== undefined)
    return refused("unknown-release", `No release is named ${unknown}. Choose from ${SCHEDULER_VERSIONS.join(", ")}.`);
  const result = finish(upgradeOf(manifest.objects, from, to, seed));
  return "refusal" in result ? refused("invalid", result.refusal) : { ...result, diagnostics };
}
