import { markdownOf } from "../../analysis/why/markdown.ts";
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
