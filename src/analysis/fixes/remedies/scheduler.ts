// Changes to the scheduler's configuration. They all need control-plane access.
import { type FieldRef, within } from "../../../model/field.ts";
import { ofKind } from "../../../model/objects.ts";
import type { TopologySpreadConstraint } from "../../../model/pod.ts";
import { DEFAULT_SCHEDULER } from "../../../scheduler/profile.ts";
import { changesFor } from "../../knobs/knob.ts";
import { schedulerKnobs } from "../../knobs/scheduler.ts";
import type { FailingRun } from "./failing-run.ts";
import { type Remedy, remove, set } from "./remedy.ts";

const CONFIGURATION = "KubeSchedulerConfiguration";
const FOR_EVERY_POD = { givesUp: "It changes how every pod is placed, not only these.", controlPlane: true };
const HIGHER_WEIGHTS = [2, 3, 4, 5, 7, 10, 20];

export function reweightRemedy(plugin: string, direction: "up" | "down", { manifest }: FailingRun): Remedy {
  const knob = schedulerKnobs(manifest.objects).find(({ id }) => id === `scheduler.${plugin}.weight`);
  if (!knob) return [];
  const present = Number(knob.value);
  const weights =
    direction === "up"
      ? HIGHER_WEIGHTS.filter((weight) => weight > present)
      : [1, 0].filter((weight) => weight < present);
  return weights.map((weight) => ({
    ...FOR_EVERY_POD,
    title: weight === 0 ? `Turn off the score of ${plugin}` : `Give the plugin ${plugin} the weight ${weight}`,
    changes: changesFor(knob, weight),
  }));
}

/** Fullest node first; and then without the built-in spreading, which pulls the other way. */
export function packingRemedy(failing: FailingRun): Remedy {
  const { profiles = [] } = ofKind(failing.manifest.objects, CONFIGURATION)[0] ?? {};
  const index = Math.max(
    0,
    profiles.findIndex(({ schedulerName = DEFAULT_SCHEDULER }) => schedulerName === DEFAULT_SCHEDULER),
  );
  const list: FieldRef = { object: CONFIGURATION, path: ["profiles", index, "pluginConfig"] };
  const entry = profiles[index]?.pluginConfig?.findIndex(({ name }) => name === "NodeResourcesFit") ?? -1;
  const scoringStrategy = { type: "MostAllocated" };
  const packing = {
    title: "Let the scheduler fill the fullest node first (MostAllocated)",
    givesUp: "Every workload is packed, so losing one node takes more pods with it.",
    controlPlane: true,
    changes: [
      entry < 0
        ? { op: "append" as const, field: list, value: { name: "NodeResourcesFit", args: { scoringStrategy } } }
        : set(within(list, entry, "args", "scoringStrategy"), scoringStrategy),
    ],
  };
  const unspread = reweightRemedy("PodTopologySpread", "down", failing).at(-1)?.changes ?? [];
  return [
    packing,
    { ...packing, title: `${packing.title}, without spreading`, changes: [...packing.changes, ...unspread] },
  ];
}

/** For rules that the configuration adds to every pod; `fields` are where a refusal's evidence is written. */
export function configurationRemedies(fields: readonly FieldRef[], failing: FailingRun): Remedy[] {
  return fields
    .filter(({ object }) => object === CONFIGURATION)
    .map(({ object, path }) => {
      const args = { object, path: path.slice(0, path.indexOf("args") + 1) };
      if (path.includes("addedAffinity"))
        return [
          {
            ...FOR_EVERY_POD,
            title: "Take addedAffinity out of the scheduler",
            changes: [remove(within(args, "addedAffinity"))],
          },
        ];
      const defaults = within(args, "defaultConstraints");
      const constraints = (failing.valueAt(defaults) ?? []) as TopologySpreadConstraint[];
      const changes = constraints.map((_, index) =>
        set(within(defaults, index, "whenUnsatisfiable"), "ScheduleAnyway"),
      );
      return [{ ...FOR_EVERY_POD, title: "Make the scheduler's default spread ScheduleAnyway", changes }];
    });
}
