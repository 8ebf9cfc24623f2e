import { DEFAULT_BACKOFF_LIMIT } from "../../../cluster/controllers/job.ts";
import { shortName } from "../../../model/phrase.ts";
import type { Stuck } from "../../../model/timeline.ts";
import type { FailingRun } from "./failing-run.ts";
import { doses, type Remedy, set } from "./remedy.ts";

/** For a Job that gives up, or waits, when it loses a pod. */
export function jobRemedies({ subject, setting, field }: Stuck, failing: FailingRun): Remedy[] {
  if (!field) return [];
  const name = shortName(subject);
  if (setting === "podReplacementPolicy") {
    const givesUp = "A new pod may start while the old one still runs.";
    return [
      [
        {
          title: `Let ${name} replace a pod that is Terminating`,
          givesUp,
          changes: [set(field, "TerminatingOrFailed")],
        },
      ],
    ];
  }
  if (setting !== "backoffLimit" && setting !== "backoffLimitPerIndex") return [];
  const limit = Number(failing.valueAt(field) ?? DEFAULT_BACKOFF_LIMIT);
  return [
    doses(20).map((more) => ({
      title: `Set ${setting} of ${name} to ${limit + more}`,
      givesUp: "Work that fails by itself is tried that often too.",
      changes: [set(field, limit + more)],
    })),
  ];
}
