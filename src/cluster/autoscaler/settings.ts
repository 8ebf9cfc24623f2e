import { parseDuration } from "../../model/duration.ts";
import type { AutoscalerFlags } from "../../model/scenario.ts";
import type { AutoscalerVersion } from "../../model/versions.ts";

/** All that differs between releases, apart from defaults. */
interface Release {
  /** The defect mended in 0.5.3. */
  templateKeepsHostname: boolean;
  /** What lets a kube-system pod go. */
  systemPodsYieldTo: "nothing" | "budget" | "budget or age";
  /** A copied template gains the system-node-critical DaemonSets that its sample lacks. */
  forcesCriticalDaemonSets: boolean;
  /** The estimator tries other nodes for a pod that hostname spread keeps off the newest. */
  retriesHostnameSpread: boolean;
  /** A GPU node is judged by its GPUs alone. */
  knowsGpus: boolean;
  /** A node exactly at the threshold counts as underused. */
  thresholdInclusive: boolean;
  /** In the drain simulation a node is tainted while its pods are placed, and gone afterwards. */
  retiresDrainedNodes: boolean;
  /** The default of `--max-total-unready-percentage`. */
  maxUnreadyPercentage: number;
  /** Balancing overlooks the label that holds an AWS zone's id. */
  ignoresAwsZoneId: boolean;
  /** The wording of NotTriggerScaleUp. */
  refusals: "bare" | "naming taints" | "current";
  expander: string;
}

const V1_31: Release = {
  templateKeepsHostname: false,
  systemPodsYieldTo: "budget",
  forcesCriticalDaemonSets: false,
  retriesHostnameSpread: false,
  knowsGpus: true,
  thresholdInclusive: false,
  retiresDrainedNodes: false,
  maxUnreadyPercentage: 45,
  ignoresAwsZoneId: false,
  refusals: "naming taints",
  expander: "random",
};

const RELEASES: Readonly<Record<AutoscalerVersion, Release>> = {
  "1.34": {
    templateKeepsHostname: false,
    systemPodsYieldTo: "budget or age",
    forcesCriticalDaemonSets: true,
    retriesHostnameSpread: true,
    knowsGpus: true,
    thresholdInclusive: true,
    retiresDrainedNodes: true,
    maxUnreadyPercentage: 45,
    ignoresAwsZoneId: true,
    refusals: "current",
    expander: "least-waste",
  },
  "1.31": V1_31,
  "0.5.2": {
    ...V1_31,
    templateKeepsHostname: true,
    knowsGpus: false,
    systemPodsYieldTo: "nothing",
    maxUnreadyPercentage: 33,
    refusals: "bare",
  },
};

const DEFAULTS: Required<Omit<AutoscalerFlags, "expander">> = {
  version: "1.34",
  priorities: {},
  balanceSimilarNodeGroups: false,
  enforceNodeGroupMinSize: false,
  maxNodesTotal: 0,
  coresTotal: "0:320000",
  memoryTotal: "0:6400000",
  expendablePodsPriorityCutoff: -10,
  forceDs: false,
  startupTaint: [],
  statusTaint: [],
  scaleDownEnabled: true,
  scaleDownUtilizationThreshold: 0.5,
  scaleDownGpuUtilizationThreshold: 0.5,
  scaleDownUnneededTime: "10m",
  scaleDownUnreadyTime: "20m",
  scaleDownDelayAfterAdd: "10m",
  scaleDownDelayAfterDelete: "0s",
  scaleDownDelayAfterFailure: "3m",
  unremovableNodeRecheckTimeout: "5m",
  ignoreDaemonsetsUtilization: false,
  ignoreMirrorPodsUtilization: false,
  skipNodesWithSystemPods: true,
  skipNodesWithLocalStorage: true,
  skipNodesWithCustomControllerPods: true,
  minReplicaCount: 0,
  blockingSystemPodDistruptionTimeout: "1h",
};

/** Seconds between loops. */
export const SCAN_INTERVAL = 10;

export interface ResourceLimit {
  resource: "cpu" | "memory";
  min: number;
  max: number;
}

export type Settings = Release &
  Required<AutoscalerFlags> & { limits: ResourceLimit[] /** In seconds. */; systemPodTimeout: number };

function limitOf(resource: ResourceLimit["resource"], range: string, unit: number): ResourceLimit {
  const [min = 0, max = 0] = range.split(":").map((bound) => Number(bound) * unit);
  return { resource, min, max };
}

export function settingsOf(written: AutoscalerFlags = {}): Settings {
  const flags = { ...DEFAULTS, ...RELEASES[written.version ?? DEFAULTS.version], ...written };
  return {
    ...flags,
    limits: [limitOf("cpu", flags.coresTotal, 1000), limitOf("memory", flags.memoryTotal, 2 ** 30)],
    systemPodTimeout: parseDuration(flags.blockingSystemPodDistruptionTimeout),
  };
}
