import { anonymize } from "../../analysis/share/anonymize.ts";
import { exportWorkloads } from "../../manifest/writing/export.ts";
import { type Withheld, withhold } from "../../manifest/writing/withhold.ts";
import type { LoadedSource, ShownRun } from "../loaded-source.ts";

export function manifests({ manifest }: ShownRun): string {
  return exportWorkloads(manifest);
}

export function renamed(run: ShownRun): ReturnType<typeof anonymize> {
  return anonymize(run, run.source);
}

/** The run lends only its dump: the text may have moved on since it was read. */
export function withheld({ source }: LoadedSource, text: string): Withheld | undefined {
  return withhold(text, source.dump);
}
