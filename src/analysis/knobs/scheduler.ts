import type { KubeSchedulerProfile, PluginSet } from "../../model/configuration.ts";
import { type FieldRef, within } from "../../model/field.ts";
import { type KubeObject, ofKind } from "../../model/objects.ts";
import type { Knob } from "./knob.ts";
import { between, countsAround } from "./ranges.ts";

const SCORE_PLUGINS = [
  { name: "InterPodAffinity", label: "pod affinity", weight: 2, isOld: true },
  { name: "PodTopologySpread", label: "spreading", weight: 2, isOld: true },
  { name: "NodeAffinity", label: "node affinity", weight: 2, isOld: true },
  { name: "NodeResourcesFit", label: "free resources", weight: 1, isOld: true },
  { name: "NodeResourcesBalancedAllocation", label: "balance", weight: 1, isOld: true },
  { name: "TaintToleration", label: "taints", weight: 3, isOld: true },
  { name: "ImageLocality", label: "images", weight: 1, isOld: false },
];

/** What a plugin set makes of the weight so far; 0 is off. */
function weightAfter(set: PluginSet | undefined, name: string, weight: number): number {
  const enabled = set?.enabled?.find((plugin) => plugin.name === name);
  if (enabled) return enabled.weight || 1;
  return set?.disabled?.some((plugin) => plugin.name === name || plugin.name === "*") ? 0 : weight;
}

interface Profile {
  id: string;
  group: string;
  field: FieldRef;
  profile: KubeSchedulerProfile;
}

function pluginKnobs({ id, group, field, profile }: Profile, isOldScheduler: boolean): Knob[] {
  const { multiPoint, score = {} } = profile.plugins ?? {};
  const scoreField = within(field, "plugins", "score");
  return SCORE_PLUGINS.flatMap(({ name, label, weight, isOld }): Knob[] => {
    const everywhere = weightAfter(multiPoint, name, isOldScheduler ? 1 : weight);
    const value = weightAfter(score, name, everywhere);
    // A plugin that is off at every extension point cannot come back for its score alone.
    if ((isOldScheduler && !isOld) || everywhere + value === 0) return [];
    const index = score.enabled?.findIndex((plugin) => plugin.name === name) ?? -1;
    return [
      {
        id: `${id}.${name}.weight`,
        kind: "pluginWeight",
        group,
        label,
        value,
        values: countsAround(value),
        field: index < 0 ? scoreField : within(scoreField, "enabled", index, "weight"),
        note: `The weight of ${name}; 0 turns its score off. On a real cluster this needs control-plane access.`,
        write: { plugin: { name, scoreField, score } },
      },
    ];
  });
}

function argumentKnobs({ id, group, field, profile }: Profile): Knob[] {
  const knobs: Knob[] = [];
  profile.pluginConfig?.forEach(({ name, args }, index) => {
    const add = (
      key: string,
      label: string,
      value: number | undefined,
      least: number,
      ...path: FieldRef["path"]
    ): void => {
      if (value === undefined || value < least) return;
      const weightField = within(field, "pluginConfig", index, "args", ...path);
      const values = between(least, 100);
      knobs.push({ id: `${id}.${name}.${key}`, kind: "weight", group, label, value, values, field: weightField });
    };
    add("hardPodAffinityWeight", "pull of required terms", args?.hardPodAffinityWeight, 0, "hardPodAffinityWeight");
    args?.scoringStrategy?.resources?.forEach(({ name: resource, weight }, entry) => {
      add(
        `${resource}.weight`,
        `${resource} in free resources`,
        weight,
        1,
        "scoringStrategy",
        "resources",
        entry,
        "weight",
      );
    });
  });
  return knobs;
}

export function schedulerKnobs(objects: readonly KubeObject[]): Knob[] {
  const version = ofKind(objects, "Scenario")[0]?.spec?.scheduler;
  const written = ofKind(objects, "KubeSchedulerConfiguration")[0]?.profiles;
  return (written?.length ? written : [{}]).flatMap((profile: KubeSchedulerProfile, index) => {
    const { schedulerName = "default-scheduler" } = profile;
    const isDefault = schedulerName === "default-scheduler";
    const context: Profile = {
      id: isDefault ? "scheduler" : `scheduler.${schedulerName}`,
      group: isDefault ? "Scheduler" : `Scheduler ${schedulerName}`,
      field: { object: "KubeSchedulerConfiguration", path: ["profiles", index] },
      profile,
    };
    return [...pluginKnobs(context, version === "1.4" || version === "1.5"), ...argumentKnobs(context)];
  });
}
