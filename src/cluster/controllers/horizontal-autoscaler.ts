// Follows pkg/controller/podautoscaler/horizontal.go, without metrics: only a count outside the range is changed.
import { plural } from "../../model/phrase.ts";
import { withinRange } from "../../model/replica-range.ts";
import type { Controller } from "./controller.ts";

/** Brings a written workload into its range, and gives the sentence that says so. */
export function keepInRange(controller: Controller): string | undefined {
  const { autoscaled, name, source } = controller.record;
  if (!autoscaled || !source || !controller.scale) return undefined;
  const [before, after] = [controller.desired(), withinRange(controller.desired(), autoscaled)];
  if (after === before) return undefined;
  controller.scale(after);
  const end = autoscaled.minField.path.at(-1);
  const why = after > before ? `its ${autoscaled.by}'s ${end}` : `the most that its ${autoscaled.by} allows`;
  return `${name} runs ${plural(after, "replica")}, ${why}.`;
}
