import { within } from "../../../model/field.ts";
import type { PlayedStep } from "../../../model/timeline.ts";
import { type Remedy, set } from "./remedy.ts";

/** For the step at which a drain sticks, if that is an upgrade. */
export function surgeRemedy({ upgrade, field }: PlayedStep): Remedy {
  if (!upgrade || !field) return [];
  return [
    {
      title: `Upgrade ${upgrade.pool} one node at a time, with a new node first`,
      givesUp: "It takes longer, and needs quota for one more node.",
      changes: [set(within(field, "maxSurge"), 1), set(within(field, "maxUnavailable"), 0)],
    },
  ];
}
