import type { KubeSchedulerProfile } from "../../model/configuration.ts";
import { type FieldRef, within } from "../../model/field.ts";
import { type KubeObject, ofKind, specOf } from "../../model/objects.ts";
import { DEFAULT_VERSION } from "../../model/releases.ts";
import { DEFAULT_SCHEDULER, profilesOf } from "../../scheduler/profile.ts";
import { RELEASES, type Release } from "../../scheduler/releases.ts";
import type { Knob } from "./knob.ts";
import { between, countsAround } from "./ranges.ts";

const SCORE_LABELS = {
  InterPodAffinity: "pod affinity",
  PodTopologySpread: "spreading",
  NodeAffinity: "node affinity",
  NodeResourcesFit: "free resources",
  NodeResourcesBalancedAllocation: "balance",
  TaintToleration: "taints",
  ImageLocality: "images",
};

/** By today's plugin name, as the engine works them out. */
function weightsOf(release: Release, plugins: KubeSchedulerProfile["plugins"]): Map<string, number> {
  const configuration = { apiVersion: "", kind: "KubeSchedulerConfiguration" as const, profiles: [{ plugins }] };
  const { scores } = profilesOf(release, configuration).get(DEFAULT_SCHEDULER)!;
  const todaysName = (name: string): string =>
    release.plugins.find(({ scoreName }) => scoreName === name)?.name ?? name;
  return new Map(scores.map(({ name, weight }) => [todaysName(name), weight]));
}

interface Profile {
  id: string;
  group: string;
  field: FieldRef;
  profile: KubeSchedulerProfile;
}

function pluginKnobs({ id, group, field, profile }: Profile, release: Release): Knob[] {
  const { multiPoint, score = {} } = profile.plugins ?? {};
  const scoreField = within(field, "plugins", "score");
  const weights = weightsOf(release, profile.plugins);
  const available = weightsOf(release, { multiPoint });
  return Object.entries(SCORE_LABELS).flatMap(([name, label]): Knob[] => {
    // A plugin that is off at every extension point cannot come back for its score alone.
    if (!weights.has(name) && !available.has(name)) return [];
    const value = weights.get(name) ?? 0;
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
  const version = specOf(objects).scheduler;
  const written = ofKind(objects, "KubeSchedulerConfiguration")[0]?.profiles;
  return (written?.length ? written : [{}]).flatMap((profile: KubeSchedulerProfile, index) => {
    const { schedulerName = DEFAULT_SCHEDULER } = profile;
    const isDefault = schedulerName === DEFAULT_SCHEDULER;
    const context: Profile = {
      id: isDefault ? "scheduler" : `scheduler.${schedulerName}`,
      group: isDefault ? "Scheduler weights" : `Scheduler weights, ${schedulerName}`,
      field: { object: "KubeSchedulerConfiguration", path: ["profiles", index] },
      profile,
    };
    return [...pluginKnobs(context, RELEASES[version ?? DEFAULT_VERSION]), ...argumentKnobs(context)];
  });
}
