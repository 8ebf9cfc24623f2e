import type { NodeAffinity, TopologySpreadConstraint } from "./pod.ts";

export interface PluginSet {
  enabled?: { name: string; weight?: number }[];
  disabled?: { name: string }[];
}

export type ExtensionPoint =
  | "multiPoint"
  | "preEnqueue"
  | "queueSort"
  | "preFilter"
  | "filter"
  | "postFilter"
  | "preScore"
  | "score"
  | "reserve"
  | "permit"
  | "preBind"
  | "bind"
  | "postBind";

export interface ResourceWeight {
  name: string;
  weight?: number;
}

export interface ScoringStrategy {
  type?: "LeastAllocated" | "MostAllocated" | "RequestedToCapacityRatio";
  resources?: ResourceWeight[];
  requestedToCapacityRatio?: { shape: { utilization?: number; score?: number }[] };
}

/** The arguments of every plugin that has some; each plugin reads its own. */
export interface PluginArgs {
  // NodeResourcesFit
  scoringStrategy?: ScoringStrategy;
  ignoredResources?: string[];
  ignoredResourceGroups?: string[];
  // NodeResourcesBalancedAllocation
  resources?: ResourceWeight[];
  // InterPodAffinity
  hardPodAffinityWeight?: number;
  ignorePreferredTermsOfExistingPods?: boolean;
  // PodTopologySpread
  defaultingType?: "System" | "List";
  defaultConstraints?: TopologySpreadConstraint[];
  // NodeAffinity
  addedAffinity?: NodeAffinity;
  // DefaultPreemption
  minCandidateNodesPercentage?: number;
  minCandidateNodesAbsolute?: number;
}

export interface KubeSchedulerProfile {
  schedulerName?: string;
  percentageOfNodesToScore?: number;
  plugins?: Partial<Record<ExtensionPoint, PluginSet>>;
  pluginConfig?: { name: string; args?: PluginArgs }[];
}

export interface KubeSchedulerConfiguration {
  apiVersion: string;
  kind: "KubeSchedulerConfiguration";
  percentageOfNodesToScore?: number;
  profiles?: KubeSchedulerProfile[];
  extenders?: object[];
}
