import type { CauseWords } from "../model/rejection.ts";
import type { SchedulerVersion } from "../model/versions.ts";
import { MAX_SCORE } from "./arithmetic.ts";
import { type FailureFormat, fitFailureByNode, fitFailureSummary, nodesAvailable } from "./failure.ts";
import { never, type Plugin, type PluginFactory } from "./plugin.ts";
import { balancedAllocation } from "./plugins/balanced-allocation.ts";
import * as historic from "./plugins/historic/priorities.ts";
import { MAX_PRIORITY } from "./plugins/historic/selector-spread.ts";
import { imageLocality } from "./plugins/image-locality.ts";
import { interPodAffinity } from "./plugins/inter-pod-affinity/plugin.ts";
import { nodeAffinity } from "./plugins/node-affinity.ts";
import { nodePorts } from "./plugins/node-ports.ts";
import { nodeResourcesFit } from "./plugins/node-resources-fit.ts";
import { nodeUnschedulable } from "./plugins/node-unschedulable.ts";
import { podTopologySpread } from "./plugins/pod-topology-spread/plugin.ts";
import { taintToleration } from "./plugins/taint-toleration.ts";
import { volumeBinding, volumeRestrictions, volumeZone } from "./plugins/volumes.ts";
import { REASONS_1_34 } from "./reasons.ts";
import type { TermRules } from "./terms.ts";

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
  termRules: TermRules;
  maxScore: number;
  /** Whether the search stops early on a large cluster. */
  samples: boolean;
  /** Ties were once dealt in turn, not drawn. */
  rotatesTies: boolean;
  reasons: CauseWords;
  formatFailure: FailureFormat;
}

const V1_34: Release = {
  plugins: [
    { name: "SchedulingGates" },
    { name: "PrioritySort" },
    { name: "NodeUnschedulable", create: nodeUnschedulable },
    { name: "NodeName" },
    { name: "TaintToleration", weight: 3, create: taintToleration },
    { name: "NodeAffinity", weight: 2, create: nodeAffinity },
    { name: "NodePorts", create: nodePorts },
    { name: "NodeResourcesFit", create: nodeResourcesFit },
    { name: "VolumeRestrictions", create: volumeRestrictions },
    { name: "NodeVolumeLimits" },
    { name: "VolumeBinding", create: volumeBinding },
    { name: "VolumeZone", create: volumeZone },
    { name: "PodTopologySpread", weight: 2, create: podTopologySpread },
    { name: "InterPodAffinity", weight: 2, create: interPodAffinity },
    { name: "DynamicResources" },
    { name: "DefaultPreemption" },
    { name: "NodeResourcesBalancedAllocation", create: (args) => balancedAllocation(args) },
    { name: "ImageLocality", create: imageLocality },
    { name: "DefaultBinder" },
  ],
  termRules: { alpha: false, repelsAcrossNamespaces: false },
  maxScore: MAX_SCORE,
  samples: true,
  rotatesTies: false,
  reasons: REASONS_1_34,
  formatFailure: nodesAvailable,
};

const CHANGED_BY_1_36: Readonly<Record<string, Partial<DefaultPlugin>>> = {
  DynamicResources: { weight: 2 },
  NodeResourcesBalancedAllocation: { create: (args) => balancedAllocation(args, "improvement") },
};

const V1_36: Release = {
  ...V1_34,
  plugins: [
    ...V1_34.plugins.map((plugin) => ({ ...plugin, ...CHANGED_BY_1_36[plugin.name] })),
    { name: "NodeDeclaredFeatures" },
  ],
};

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

const V1_4: Release = {
  plugins: [
    { name: "NodeUnschedulable", create: nodeUnlisted },
    { name: "VolumeBinding", create: volumeBinding },
    { name: "VolumeZone", create: volumeZone },
    {
      name: "NodeResourcesFit",
      scoreName: "LeastRequestedPriority",
      create: () => ({ ...nodeResourcesFit({}), score: historic.leastRequestedPriority }),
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
  ],
  termRules: { alpha: true, repelsAcrossNamespaces: false },
  maxScore: MAX_PRIORITY,
  samples: false,
  rotatesTies: true,
  reasons: REASONS_1_34,
  formatFailure: fitFailureByNode,
};

const V1_5: Release = {
  ...V1_4,
  termRules: { alpha: true, repelsAcrossNamespaces: true },
  formatFailure: fitFailureSummary,
};

export const RELEASES: Readonly<Record<SchedulerVersion, Release>> = {
  "1.34": V1_34,
  "1.36": V1_36,
  "1.5": V1_5,
  "1.4": V1_4,
};
