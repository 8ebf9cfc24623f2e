// The descheduler's policy (`descheduler/v1alpha2`), and the facts of one pass.
import type { LabelSelector, Taint } from "./pod.ts";

export const DEFAULT_EVICTOR = "DefaultEvictor";
export const DESCHEDULER_PREFIX = "descheduler.alpha.kubernetes.io/";

/** The strategies that are modelled, each with the extension point that it runs at. */
export const STRATEGY_POINTS = {
  RemovePodsViolatingNodeTaints: "deschedule",
  RemovePodsViolatingNodeAffinity: "deschedule",
  RemovePodsViolatingInterPodAntiAffinity: "deschedule",
  RemovePodsViolatingTopologySpreadConstraint: "balance",
  RemoveDuplicates: "balance",
  LowNodeUtilization: "balance",
  HighNodeUtilization: "balance",
} as const;
export type DeschedulerStrategy = keyof typeof STRATEGY_POINTS;

export function isModelledStrategy(name: string): name is DeschedulerStrategy {
  return Object.hasOwn(STRATEGY_POINTS, name);
}

/** Percentages, by resource. */
export type Thresholds = Readonly<Record<string, number>>;

export interface NamespaceFilter {
  include?: string[];
  exclude?: string[];
}

/** The arguments of all the plugins. Each takes only some. */
export interface DeschedulerArgs {
  namespaces?: NamespaceFilter;
  labelSelector?: LabelSelector;

  nodeSelector?: string;
  namespaceLabelSelector?: LabelSelector;
  priorityThreshold?: { value?: number; name?: string };
  nodeFit?: boolean;
  minReplicas?: number;
  minPodAge?: string;
  noEvictionPolicy?: "Preferred" | "Mandatory";
  podProtections?: {
    defaultDisabled?: string[];
    extraEnabled?: string[];
    config?: { PodsWithPVC?: { protectedStorageClasses?: { name: string }[] } };
  };
  evictLocalStoragePods?: boolean;
  evictDaemonSetPods?: boolean;
  evictSystemCriticalPods?: boolean;
  evictFailedBarePods?: boolean;
  ignorePvcPods?: boolean;
  ignorePodsWithoutPDB?: boolean;

  includePreferNoSchedule?: boolean;
  excludedTaints?: string[];
  includedTaints?: string[];
  nodeAffinityType?: string[];
  constraints?: string[];
  topologyBalanceNodeFit?: boolean;
  excludeOwnerKinds?: string[];

  thresholds?: Thresholds;
  targetThresholds?: Thresholds;
  useDeviationThresholds?: boolean;
  numberOfNodes?: number;
  evictableNamespaces?: NamespaceFilter;
  evictionLimits?: { node?: number };
  evictionModes?: string[];
  metricsUtilization?: object;
}

export interface DeschedulerProfile {
  name?: string;
  pluginConfig?: { name: string; args?: DeschedulerArgs }[];
  plugins?: Partial<Record<"deschedule" | "balance", { enabled?: string[] }>>;
}

export interface DeschedulerPolicy {
  apiVersion: string;
  kind: "DeschedulerPolicy";
  profiles?: DeschedulerProfile[];
  nodeSelector?: string;
  maxNoOfPodsToEvictTotal?: number;
  maxNoOfPodsToEvictPerNode?: number;
  maxNoOfPodsToEvictPerNamespace?: number;
}

export type EvictionLimit = `maxNoOfPodsToEvict${"Total" | "PerNode" | "PerNamespace"}`;

/** Why a strategy picks a pod, by kind. */
export interface ViolationFacts {
  taint: { taint: Taint };
  "node-affinity": Record<never, never>;
  preference: { better: string; here: number; there: number };
  "anti-affinity": { other: string; topologyKey: string };
  skew: { topologyKey: string; domain: string; count: number; fewest: number; maxSkew: number };
  duplicate: { count: number; most: number };
  overused: { resource: string; percent: number; threshold: number };
  underused: Record<never, never>;
}

/** Why a picked pod stays, by kind. */
export interface ProtectionFacts {
  mirror: Record<never, never>;
  terminating: Record<never, never>;
  "no-owner": Record<never, never>;
  "daemon-set": Record<never, never>;
  "local-storage": Record<never, never>;
  priority: { threshold: number };
  claim: Record<never, never>;
  "no-budget": Record<never, never>;
  "resource-claims": Record<never, never>;
  label: Record<never, never>;
  "min-replicas": { minReplicas: number };
  young: { minPodAge: string };
  "prefers-no-eviction": Record<never, never>;
  namespace: Record<never, never>;
  "no-fit": Record<never, never>;
  "no-destination": Record<never, never>;
  "no-room": Record<never, never>;
  "frees-nothing": Record<never, never>;
  limit: { setting: EvictionLimit | "evictionLimits.node"; most: number };
  budget: { budgets: string[] };
}

type Tagged<Facts, Kind extends keyof Facts> = { [Each in Kind]: { kind: Each } & Facts[Each] }[Kind];
export type Violation<Kind extends keyof ViolationFacts = keyof ViolationFacts> = Tagged<ViolationFacts, Kind>;
export type Protection<Kind extends keyof ProtectionFacts = keyof ProtectionFacts> = Tagged<ProtectionFacts, Kind>;

/** A pod that a strategy picked. Without a protection, it was evicted. */
export interface PickedPod {
  /** `namespace/name`. */
  pod: string;
  node: string;
  strategy: DeschedulerStrategy;
  violation: Violation;
  protection?: Protection;
}

export interface DeschedulerEntry {
  /** `namespace/name`. */
  pod: string;
  node: string;
  strategy: string;
  /** In plain words. */
  reason: string;
}

/** One pass. This shape is public. */
export interface DeschedulerPass {
  evicted: DeschedulerEntry[];
  /** The pods that a strategy picked, and that stay. */
  spared: DeschedulerEntry[];
}
