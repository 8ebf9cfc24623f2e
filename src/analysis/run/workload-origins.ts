import type { Manifest } from "../../manifest/manifest.ts";
import { idOf } from "../../model/field.ts";
import { ofKind } from "../../model/objects.ts";
import type { WorkloadOrigin } from "../../model/survey.ts";
import type { Timeline } from "../../model/timeline.ts";
import { MIRROR_POD } from "../../model/well-known.ts";

/** By index into the timeline's workloads. One that is inferred from its pods is imported if anything is. */
export function workloadOrigins(manifest: Manifest, { workloads }: Timeline, hasDump: boolean): WorkloadOrigin[] {
  const mirrors = ofKind(manifest.objects, "Pod").filter(({ metadata }) => metadata.annotations?.[MIRROR_POD]);
  const statics = new Set(mirrors.map(idOf));
  return workloads.map(({ kind, source }) => {
    if (kind === "Node" || (source && statics.has(source.object))) return "static";
    return !hasDump || (source && manifest.isInText(source.object)) ? "written" : "imported";
  });
}
