import { anonymize } from "../../analysis/anonymize.ts";
import { markdownOf } from "../../analysis/why/markdown.ts";
import { exportWorkloads } from "../../manifest/export.ts";
import type { Run } from "../registry.ts";

export function verdict(
  { simulation, diagnostics }: Run,
  { decision, link }: { decision?: number; link?: string },
): string {
  const explanation = decision === undefined ? undefined : simulation.explain(decision);
  return markdownOf({
    timeline: simulation.timeline(),
    decisions: simulation.outcome.decisions,
    diagnostics,
    explanation,
    link,
  });
}

export function manifests({ manifest }: Run): string {
  return exportWorkloads(manifest);
}

export function renamed(run: Run): ReturnType<typeof anonymize> {
  return anonymize(run, run.source);
}
