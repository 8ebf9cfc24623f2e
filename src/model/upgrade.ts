// Replacing a pool's nodes: the step's arguments, each provider's way, and what came of it.
import type { ResourceList, Taint } from "./pod.ts";
import type { IntOrPercent } from "./resource.ts";

export const UPGRADE_PROVIDERS = ["gke", "eks", "aks"] as const;
export type UpgradeProvider = (typeof UPGRADE_PROVIDERS)[number];

export interface UpgradeArguments {
  /** A NodePool, or the pool that a provider's label names. */
  pool: string;
  provider?: UpgradeProvider;
  /** Nodes, or a share of the pool, rounded up. */
  maxSurge?: IntOrPercent;
  maxUnavailable?: IntOrPercent;
  /** Deletes the pods that a budget still holds when a drain times out. */
  force?: boolean;
  /** How a new node differs from the one that it replaces. A null label is taken off. */
  node?: { labels?: Readonly<Record<string, string | null>>; taints?: Taint[]; allocatable?: ResourceList };
}

export interface UpgradePreset {
  title: string;
  maxSurge: IntOrPercent;
  maxUnavailable: IntOrPercent;
  force: boolean;
  /** How long a drain may take, in words. */
  timeout?: string;
  /** Nodes are taken one zone at a time. */
  byZone?: boolean;
  /**
   * New nodes come first, this many for each zone, and then all the old ones are cordoned at once. So `maxUnavailable`
   * takes no room away: it only says how many are drained together.
   */
  surgeEachZone?: number;
}

export const PLAIN_UPGRADE: UpgradePreset = { title: "The upgrade", maxSurge: 1, maxUnavailable: 0, force: false };

/** Each provider's defaults. docs/planning.md names the sources. */
export const UPGRADE_PRESETS: Readonly<Record<UpgradeProvider, UpgradePreset>> = {
  gke: { title: "GKE", maxSurge: 1, maxUnavailable: 0, force: true, timeout: "an hour", byZone: true },
  eks: { title: "EKS", maxSurge: 0, maxUnavailable: 1, force: false, timeout: "15 minutes", surgeEachZone: 2 },
  aks: { title: "AKS", maxSurge: "10%", maxUnavailable: 0, force: false, timeout: "30 minutes" },
};

const PROVIDERS_BY_LABEL: Readonly<Record<string, UpgradeProvider>> = {
  "cloud.google.com/gke-nodepool": "gke",
  "eks.amazonaws.com/nodegroup": "eks",
  "kubernetes.azure.com/agentpool": "aks",
};

/** The provider that manages a pool, from the label that names it. */
export function providerOf(poolLabel: string | null): UpgradeProvider | undefined {
  return PROVIDERS_BY_LABEL[poolLabel ?? ""];
}

/** The shapes below are public. */
export interface UpgradedWorkload {
  /** `namespace/name`. */
  workload: string;
  replicas: number;
  /** Pods available at the worst moment. */
  fewest: number;
  /** How often each of its pods was moved, by `namespace/name` at the end. One that stayed is absent. */
  moves: Record<string, number>;
  /** Its pods at the end, for each zone that it may run in. */
  zones: Record<string, number>;
  /** The fullest of those zones less the emptiest. */
  skew: number;
}

export interface UpgradeOutcome {
  pool: string;
  nodes: number;
  replaced: number;
  /** The node whose drain stopped it. */
  stuckAt?: string;
  /** The pods that were deleted against their budget. */
  forced: string[];
  /** Those that lost a pod, DaemonSets apart, with the smallest share left up first. */
  workloads: UpgradedWorkload[];
}
