// Follows mergePlugins in pkg/scheduler/apis/config/v1/default_plugins.go, and framework/runtime/framework.go.
import { ensure } from "../model/collections.ts";
import type {
  ExtensionPoint,
  KubeSchedulerConfiguration,
  KubeSchedulerProfile,
  PluginArgs,
  PluginSet,
} from "../model/configuration.ts";
import { type FieldRef, within } from "../model/field.ts";
import { GKE_PACKING } from "../model/well-known.ts";
import type { Plugin } from "./plugin.ts";
import type { DefaultPlugin, Release } from "./releases.ts";

export const DEFAULT_SCHEDULER = "default-scheduler";
export const CONFIGURATION: FieldRef = { object: "KubeSchedulerConfiguration", path: [] };

/** GKE runs this beside the default. It publishes that it packs pods, but not its settings. */
const GKE_PROFILE: KubeSchedulerProfile = {
  schedulerName: GKE_PACKING,
  pluginConfig: [{ name: "NodeResourcesFit", args: { scoringStrategy: { type: "MostAllocated" } } }],
};

export interface EnabledPlugin {
  name: string;
  plugin: Plugin;
}

/** A profile of the configuration, laid over a release's defaults. */
export interface Profile {
  schedulerName: string;
  release: Release;
  preFilters: readonly EnabledPlugin[];
  filters: readonly EnabledPlugin[];
  scores: readonly {
    name: string;
    weight: number;
    localKey: Plugin["localKey"];
    score: NonNullable<Plugin["score"]>;
  }[];
  honorsGates: boolean;
  /** DynamicResources only adds its words to a failure. */
  deallocatesClaims: boolean;
  /** DefaultPreemption's arguments, if it is on. */
  preemption: PluginArgs | undefined;
  /** 0 leaves it to the size of the cluster. */
  percentageOfNodesToScore: number;
  /** A plugin may read a pod's name, so nothing that was worked out for one replica holds for the next. */
  tellsReplicasApart?: boolean;
}

interface Entry {
  name: string;
  weight?: number;
}

function isDisabled({ disabled = [] }: PluginSet, plugin: string): boolean {
  return disabled.some(({ name }) => name === plugin || name === "*");
}

/** An enabled entry replaces the default one in place, or is appended. */
export function multiPointOf(defaults: readonly Entry[], set: PluginSet = {}): Entry[] {
  const { enabled = [] } = set;
  const kept = defaults
    .filter(({ name }) => !isDisabled(set, name))
    .map((entry) => enabled.find(({ name }) => name === entry.name) ?? entry);
  return [...kept, ...enabled.filter((entry) => !kept.includes(entry))];
}

/** Defaults that an extension point names again run first, then the other defaults, then what it adds. */
export function extensionPointOf(multiPoint: readonly Entry[], set: PluginSet = {}): Entry[] {
  const { enabled = [] } = set;
  const inherited = multiPoint.filter(({ name }) => !isDisabled(set, name));
  const overriding = enabled.filter((entry) => inherited.some(({ name }) => name === entry.name));
  return [
    ...overriding,
    ...inherited.filter((entry) => !enabled.some(({ name }) => name === entry.name)),
    ...enabled.filter((entry) => !overriding.includes(entry)),
  ];
}

function profileOf(release: Release, written: KubeSchedulerProfile, source: FieldRef, percentage = 0): Profile {
  const { plugins = {}, pluginConfig = [] } = written;
  const multiPoint = multiPointOf(release.plugins, plugins.multiPoint);
  const created = new Map<string, Plugin>();
  const argsOf = (plugin: string): PluginArgs => pluginConfig.find(({ name }) => name === plugin)?.args ?? {};

  function at(point: ExtensionPoint): (EnabledPlugin & { weight: number; known: DefaultPlugin })[] {
    return extensionPointOf(multiPoint, plugins[point]).flatMap(({ name, weight }) => {
      const known = release.plugins.find((other) => other.name === name);
      if (!known) return [];
      const argsField = within(
        source,
        "pluginConfig",
        pluginConfig.findIndex((config) => config.name === name),
        "args",
      );
      const plugin = ensure(created, name, () => known.create?.(argsOf(name), argsField) ?? {});
      // A weight of zero means 1: neither off nor the default.
      return [{ name, plugin, weight: weight || 1, known }];
    });
  }

  const postFilters = at("postFilter").map(({ name }) => name);
  return {
    schedulerName: written.schedulerName || DEFAULT_SCHEDULER,
    release,
    preFilters: at("preFilter").filter(({ plugin }) => plugin.preFilter),
    filters: at("filter").filter(({ plugin }) => plugin.filters),
    scores: at("score").flatMap(({ name, weight, known, plugin: { score, localKey } }) =>
      score ? [{ name: known.scoreName ?? name, weight, localKey, score }] : [],
    ),
    honorsGates: at("preEnqueue").some(({ name }) => name === "SchedulingGates"),
    deallocatesClaims: postFilters.includes("DynamicResources"),
    preemption: postFilters.includes("DefaultPreemption") ? argsOf("DefaultPreemption") : undefined,
    percentageOfNodesToScore: release.samples ? (written.percentageOfNodesToScore ?? percentage) : 100,
  };
}

function readProfiles(release: Release, configuration?: KubeSchedulerConfiguration): Profiles {
  const own = configuration?.profiles?.length ? configuration.profiles : [{}];
  const written = own.some(({ schedulerName }) => schedulerName === GKE_PACKING) ? own : [...own, GKE_PROFILE];
  return new Map(
    written.map((profile: KubeSchedulerProfile, i) => [
      profile.schedulerName || DEFAULT_SCHEDULER,
      profileOf(release, profile, within(CONFIGURATION, "profiles", i), configuration?.percentageOfNodesToScore),
    ]),
  );
}

/** By scheduler name. */
export type Profiles = ReadonlyMap<string, Profile>;

// A profile keeps nothing of a run, and an analysis runs one scenario a thousand times.
const alreadyRead = new WeakMap<KubeSchedulerConfiguration | Release, Map<Release, Profiles>>();

export function profilesOf(release: Release, configuration?: KubeSchedulerConfiguration): Profiles {
  return ensure(
    ensure(alreadyRead, configuration ?? release, () => new Map()),
    release,
    () => readProfiles(release, configuration),
  );
}
