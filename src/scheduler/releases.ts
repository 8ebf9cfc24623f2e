// Turns the traits of a release into its scheduler. Follows pkg/scheduler/apis/config/v1/default_plugins.go.
import type { CauseWords } from "../model/rejection.ts";
import { KUBERNETES_RELEASES, type SchedulerVersion } from "../model/releases.ts";
import type { Traits } from "../model/traits.ts";
import { MAX_SCORE } from "./arithmetic.ts";
import { type FailureFormat, fitFailureByNode, fitFailureSummary, nodesAvailable } from "./failure.ts";
import { never, type Plugin, type PluginFactory } from "./plugin.ts";
import { balancedAllocation } from "./plugins/balanced-allocation.ts";
import * as historic from "./plugins/historic/priorities.ts";
import { MAX_PRIORITY } from "./plugins/historic/selector-spread.ts";
import { imageLocality } from "./plugins/image-locality.ts";
import { interPodAffinity } from "./plugins/inter-pod-affinity/plugin.ts";
import { nodeAffinity } from "./plugins/node-affinity.ts";
import { nodeDeclaredFeatures } from "./plugins/node-declared-features.ts";
import { nodePorts } from "./plugins/node-ports.ts";
import { nodeResourcesFit } from "./plugins/node-resources-fit.ts";
import { nodeUnschedulable } from "./plugins/node-unschedulable.ts";
import { podTopologySpread } from "./plugins/pod-topology-spread/plugin.ts";
import { taintToleration } from "./plugins/taint-toleration.ts";
import { volumeBinding } from "./plugins/volumes/binding.ts";
import { storageCapacityScore } from "./plugins/volumes/capacity-score.ts";
import { namingVolumeHosts } from "./plugins/volumes/hosts.ts";
import { needingDrivers } from "./plugins/volumes/installed-drivers.ts";
import { nodeVolumeLimits } from "./plugins/volumes/limits.ts";
import { volumeRestrictions } from "./plugins/volumes/restrictions.ts";
import { volumeZone } from "./plugins/volumes/zone.ts";
import { reasonsOf } from "./reasons.ts";

export interface DefaultPlugin {
  /** Today's name, which a configuration uses on every release. */
  name: string;
  /** What this release called the score, if not that. */
  scoreName?: string;
  weight?: number;
  /** Absent for a plugin that neither filters nor scores here. */
  create?: PluginFactory;
}

/** All that differs between versions of the scheduler. They share the cycle. */
export interface Release {
  /** In the order in which they run. */
  plugins: readonly DefaultPlugin[];
  traits: Traits;
  maxScore: number;
  /** Whether the search stops early on a large cluster. */
  samples: boolean;
  /** Ties were once dealt in turn, not drawn. */
  rotatesTies: boolean;
  reasons: CauseWords;
  formatFailure: FailureFormat;
}

function frameworkPlugins(traits: Traits): DefaultPlugin[] {
  return [
    { name: "SchedulingGates" },
    { name: "PrioritySort" },
    { name: "NodeUnschedulable", create: nodeUnschedulable },
    { name: "NodeName" },
    { name: "TaintToleration", weight: 3, create: taintToleration },
    { name: "NodeAffinity", weight: 2, create: nodeAffinity },
    { name: "NodePorts", create: nodePorts },
    { name: "NodeResourcesFit", create: (args) => nodeResourcesFit(args, traits) },
    { name: "VolumeRestrictions", create: volumeRestrictions },
    { name: "NodeVolumeLimits", create: () => needingDrivers(nodeVolumeLimits(), traits) },
    {
      name: "VolumeBinding",
      create: () => ({
        ...namingVolumeHosts(volumeBinding(), traits),
        score: traits.StorageCapacityScoring ? storageCapacityScore : undefined,
      }),
    },
    { name: "VolumeZone", create: volumeZone },
    { name: "PodTopologySpread", weight: 2, create: podTopologySpread },
    { name: "InterPodAffinity", weight: 2, create: interPodAffinity },
    ...(traits.DynamicResourceAllocation ? [{ name: "DynamicResources" }] : []),
    { name: "DefaultPreemption" },
    { name: "NodeResourcesBalancedAllocation", create: (args) => balancedAllocation(args, traits) },
    { name: "ImageLocality", create: () => imageLocality(traits) },
    { name: "DefaultBinder" },
    ...(traits.NodeDeclaredFeatures ? [{ name: "NodeDeclaredFeatures", create: nodeDeclaredFeatures }] : []),
  ];
}

/** Before conditions became taints, a node that was down was left off the scheduler's list, like a cordoned one. */
function nodeUnlisted(): Plugin {
  const cordons = nodeUnschedulable();
  return {
    ...cordons,
    filters(pod, snapshot) {
      const filters = cordons.filters?.(pod, snapshot) ?? [];
      const down = snapshot.column("down", "", ({ state }) => !state.ready);
      if (!down) return filters;
      return [
        ...filters,
        {
          cause: { kind: "not-ready" },
          rejects: (slot) => down[slot] === 1,
          resolvable: never,
          evidence: (slot) => [{ text: "The node is not ready.", field: snapshot.node(slot).state.source }],
        },
      ];
    },
  };
}

/** As plugin/pkg/scheduler/algorithmprovider/defaults/defaults.go of 1.4 and 1.5 lists them. */
const PREDICATES_AND_PRIORITIES: readonly DefaultPlugin[] = [
  { name: "NodeUnschedulable", create: nodeUnlisted },
  { name: "VolumeBinding", create: volumeBinding },
  { name: "VolumeZone", create: volumeZone },
  {
    name: "NodeResourcesFit",
    scoreName: "LeastRequestedPriority",
    create: () => ({ ...nodeResourcesFit({}, {}), score: historic.leastRequestedPriority }),
  },
  { name: "NodePorts", create: nodePorts },
  {
    name: "NodeAffinity",
    scoreName: "NodeAffinityPriority",
    create: (_, source) => ({ filters: nodeAffinity({}, source).filters, score: historic.nodeAffinityPriority }),
  },
  {
    name: "TaintToleration",
    scoreName: "TaintTolerationPriority",
    create: () => ({ ...taintToleration(), score: historic.taintTolerationPriority }),
  },
  { name: "InterPodAffinity", scoreName: "InterPodAffinityPriority", create: historic.interPodAffinityPriority },
  {
    name: "PodTopologySpread",
    scoreName: "SelectorSpreadPriority",
    create: () => ({ score: historic.selectorSpreadPriority }),
  },
  {
    name: "NodeResourcesBalancedAllocation",
    scoreName: "BalancedResourceAllocation",
    create: () => ({ score: historic.balancedResourceAllocation }),
  },
];

export function schedulerWith(traits: Traits): Release {
  const common = { traits, reasons: reasonsOf(traits) };
  if (traits.schedulingFramework)
    return {
      ...common,
      plugins: frameworkPlugins(traits),
      maxScore: MAX_SCORE,
      samples: true,
      rotatesTies: false,
      formatFailure: nodesAvailable,
    };
  return {
    ...common,
    plugins: PREDICATES_AND_PRIORITIES,
    maxScore: MAX_PRIORITY,
    samples: false,
    rotatesTies: true,
    formatFailure: traits.saysFailureSummary ? fitFailureSummary : fitFailureByNode,
  };
}

export const RELEASES = Object.fromEntries(
  KUBERNETES_RELEASES.map(({ version, traits }) => [version, schedulerWith(traits)]),
) as Readonly<Record<SchedulerVersion, Release>>;
