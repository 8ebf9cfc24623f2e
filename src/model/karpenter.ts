// Karpenter's kinds, with only the fields we read, and our own kind for what a cloud would tell it.
import type { Condition, Labels, ObjectMeta, Requirement, ResourceList, Taint } from "./pod.ts";
import type { Resource } from "./resource.ts";

export const KARPENTER_PREFIX = "karpenter.sh/";
export const NODE_POOL_LABEL = `${KARPENTER_PREFIX}nodepool`;
export const CAPACITY_TYPE = `${KARPENTER_PREFIX}capacity-type`;
export const DO_NOT_DISRUPT = `${KARPENTER_PREFIX}do-not-disrupt`;
export const POOL_HASH = `${KARPENTER_PREFIX}nodepool-hash`;
export const POOL_HASH_VERSION = `${POOL_HASH}-version`;

export const DISRUPTION_REASONS = ["Empty", "Drifted", "Underutilized"] as const;
export type DisruptionReason = (typeof DISRUPTION_REASONS)[number];

export const CONSOLIDATION_POLICIES = ["WhenEmptyOrUnderutilized", "Balanced", "WhenEmpty"] as const;

export interface PoolRequirement extends Omit<Requirement, "operator"> {
  operator: Requirement["operator"] | "Gte" | "Lte";
  minValues?: number;
}

export interface NodeClaimSpec {
  nodeClassRef: { group: string; kind: string; name: string };
  requirements: PoolRequirement[];
  taints?: Taint[];
  startupTaints?: Taint[];
  /** A duration, or `Never`. */
  expireAfter?: string;
  terminationGracePeriod?: string;
}

export interface NodePoolBudget {
  /** A count or a percentage, as text. */
  nodes?: string;
  reasons?: DisruptionReason[];
  schedule?: string;
  duration?: string;
}

export interface NodePoolDisruption {
  consolidationPolicy?: (typeof CONSOLIDATION_POLICIES)[number];
  /** A duration, or `Never`. */
  consolidateAfter: string;
  budgets?: NodePoolBudget[];
}

export interface KarpenterNodePool extends Resource<"NodePool"> {
  spec: {
    template: { metadata?: { labels?: Labels; annotations?: Labels }; spec: NodeClaimSpec };
    disruption?: NodePoolDisruption;
    limits?: ResourceList;
    weight?: number;
    /** Makes the pool static. */
    replicas?: number;
  };
  status?: { conditions?: Condition[] };
}

export interface NodeClaim extends Resource<"NodeClaim"> {
  spec?: Partial<NodeClaimSpec>;
  status?: {
    nodeName?: string;
    capacity?: ResourceList;
    allocatable?: ResourceList;
    lastPodEventTime?: string;
    conditions?: Condition[];
  };
}

/** An hour's price in every zone, or in each zone that has the offer. */
export type Prices = number | Readonly<Record<string, number>>;

export interface InstanceTypeSpec {
  name: string;
  arch?: string;
  os?: string;
  /** The provider's own, such as `karpenter.k8s.aws/instance-family`. */
  labels?: Labels;
  resources: ResourceList;
  prices: { "on-demand"?: Prices; spot?: Prices };
}

export interface InstanceTypes {
  apiVersion: string;
  kind: "InstanceTypes";
  metadata?: Partial<ObjectMeta>;
  spec: { zones?: string[]; reserved?: ResourceList; types: InstanceTypeSpec[] };
}

/** Karpenter's flags, in camelCase. */
export interface KarpenterFlags {
  preferencePolicy?: "Respect" | "Ignore";
  minValuesPolicy?: "Strict" | "BestEffort";
  /** Such as `SpotToSpotConsolidation=true`, separated by commas. */
  featureGates?: string;
}
