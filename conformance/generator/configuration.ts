import type {
  KubeSchedulerConfiguration,
  KubeSchedulerProfile,
  PluginArgs,
  PluginSet,
  ResourceWeight,
  ScoringStrategy,
} from "../../src/model/configuration.ts";
import { HOSTNAME, PREFERRED, REQUIRED, ZONE } from "../../src/model/well-known.ts";
import { type Dice, present } from "./dice.ts";
import { nodeTerm } from "./rules.ts";
import { GPU, SECOND_SCHEDULER } from "./vocabulary.ts";

const HEAD = { apiVersion: "kubescheduler.config.k8s.io/v1", kind: "KubeSchedulerConfiguration" } as const;
const FILTERS = [
  "NodeUnschedulable",
  "TaintToleration",
  "NodeAffinity",
  "NodePorts",
  "NodeResourcesFit",
  "PodTopologySpread",
  "InterPodAffinity",
].map((name) => ({ name }));

function scorePlugins(dice: Dice): PluginSet {
  const reweighted = dice.some(1, 2, ["InterPodAffinity", "NodeAffinity", "NodeResourcesFit"]);
  return {
    enabled: reweighted.map((name) => ({ name, weight: dice.maybe(0.85, () => dice.int(0, 9)) })),
    disabled: dice.maybe(0.5, () => [
      { name: dice.pick("PodTopologySpread", "NodeResourcesBalancedAllocation", "TaintToleration") },
    ]),
  };
}

function plugins(dice: Dice): KubeSchedulerProfile["plugins"] {
  const multiPoint = dice.maybe(0.4, () => scorePlugins(dice));
  // A Filter that is brought back without its PreFilter makes the real scheduler fail with an internal error.
  const isWhole = ({ name }: { name: string }): boolean => !multiPoint?.disabled?.some((off) => off.name === name);
  return {
    multiPoint,
    score: dice.maybe(0.4, () => ({
      ...scorePlugins(dice),
      ...dice.feature("profiles", 0.2, () => ({ disabled: [{ name: "*" }] })),
    })),
    filter: dice.feature("profiles", 0.7, () => ({
      enabled: dice.some(0, 3, FILTERS).filter(isWhole),
      disabled: dice.chance(0.15) ? [{ name: "*" }] : dice.some(0, 2, FILTERS),
    })),
    postFilter: dice.feature("profiles", 0.15, () => ({ disabled: [{ name: "DefaultPreemption" }] })),
  };
}

function scoredResources(dice: Dice): string[] {
  return dice.allows("balance") ? dice.some(1, 4, ["cpu", "memory", "ephemeral-storage", GPU]) : ["cpu", "memory"];
}

function scoringStrategy(dice: Dice): ScoringStrategy {
  const resources: ResourceWeight[] = scoredResources(dice).map((name) => ({ name, weight: dice.int(1, 4) }));
  const shape = [0, dice.int(20, 70), 100].map((utilization) => ({ utilization, score: dice.int(0, 10) }));
  return dice.pick<ScoringStrategy[]>(
    { type: "MostAllocated", resources },
    { type: "LeastAllocated", resources },
    { type: "RequestedToCapacityRatio", resources, requestedToCapacityRatio: { shape } },
  );
}

function pluginConfig(dice: Dice): KubeSchedulerProfile["pluginConfig"] {
  const entry = (name: string, odds: number, args: PluginArgs): { name: string; args: PluginArgs } | undefined =>
    dice.maybe(odds, () => ({ name, args }));
  return present(
    entry("NodeResourcesFit", 0.7, {
      scoringStrategy: scoringStrategy(dice),
      ...dice.feature("balance", 0.25, () =>
        dice.pick({ ignoredResources: [GPU] }, { ignoredResourceGroups: ["example.com"] }),
      ),
    }),
    entry("NodeResourcesBalancedAllocation", dice.allows("balance") ? 0.9 : 0, {
      resources: dice.some(2, 4, ["cpu", "memory", "ephemeral-storage", GPU]).map((name) => ({ name, weight: 1 })),
    }),
    entry("InterPodAffinity", 0.5, {
      hardPodAffinityWeight: dice.pick(0, 10, 100),
      ignorePreferredTermsOfExistingPods: dice.chance(0.5),
    }),
    entry("PodTopologySpread", 0.4, {
      defaultingType: "List",
      defaultConstraints: dice.some(0, 2, [ZONE, HOSTNAME]).map((topologyKey) => ({
        maxSkew: dice.int(1, 2),
        topologyKey,
        whenUnsatisfiable: dice.chance(0.5) ? "DoNotSchedule" : "ScheduleAnyway",
      })),
    }),
    entry("NodeAffinity", 0.3, {
      addedAffinity: dice.chance(0.5)
        ? { [REQUIRED]: { nodeSelectorTerms: [nodeTerm(dice)] } }
        : { [PREFERRED]: [{ weight: 40, preference: nodeTerm(dice) }] },
    }),
  );
}

export function configuration(dice: Dice): KubeSchedulerConfiguration {
  const names = dice.allows("profiles") ? ["default-scheduler", SECOND_SCHEDULER] : ["default-scheduler"];
  const profiles = names.map((schedulerName) => ({
    schedulerName,
    plugins: plugins(dice),
    pluginConfig: pluginConfig(dice),
  }));
  return { ...HEAD, profiles };
}

/** With its usual sixteen workers, where the real search stops is a race. With one it can be compared. */
export function samplingConfiguration(dice: Dice): KubeSchedulerConfiguration & { parallelism: number } {
  return { ...HEAD, parallelism: 1, percentageOfNodesToScore: dice.pick(undefined, 10, 60) };
}
