// Kubernetes' own words for each rejection: the ErrReason constants under pkg/scheduler/framework/plugins.
import type { CauseWords } from "../model/rejection.ts";
import type { Traits } from "../model/traits.ts";

const SPREAD = "node(s) didn't match pod topology spread constraints";

export const REASONS_1_34: CauseWords = {
  cordoned: "node(s) were unschedulable",
  "not-ready": "node(s) were not ready",
  taint: "node(s) had untolerated taint(s)",
  "node-affinity": "node(s) didn't match Pod's node affinity/selector",
  "added-affinity": "node(s) didn't match scheduler-enforced node affinity",
  "node-names-conflict": "pod affinity terms conflict",
  "not-named": ({ plugin }) => `node(s) didn't satisfy plugin(s) [${plugin}]`,
  "none-named": ({ plugins }) =>
    plugins.length > 1
      ? `node(s) didn't satisfy plugin(s) [${plugins.join(" ")}] simultaneously`
      : `node(s) didn't satisfy plugin ${plugins[0]}`,
  "node-features": "node(s) didn't match Pod's required features",
  "host-port": "node(s) didn't have free ports for the requested pod ports",
  "too-many-pods": "Too many pods",
  insufficient: ({ resource }) => `Insufficient ${resource}`,
  "spread-skew": SPREAD,
  "spread-label": `${SPREAD} (missing required label)`,
  "pod-affinity": "node(s) didn't match pod affinity rules",
  "pod-anti-affinity": "node(s) didn't match pod anti-affinity rules",
  "existing-anti-affinity": "node(s) didn't satisfy existing pods anti-affinity rules",
  "claim-unbound": "pod has unbound immediate PersistentVolumeClaims",
  "claim-deleting": ({ claim }) => `persistentvolumeclaim "${claim}" is being deleted`,
  "claim-lost": ({ claim, volume }) =>
    `persistentvolumeclaim "${claim}" bound to non-existent persistentvolume "${volume}"`,
  "claim-in-use":
    "node(s) unavailable due to PersistentVolumeClaim with ReadWriteOncePod access mode already in-use by another pod",
  "disk-conflict": "node(s) had no available disk",
  "volume-limit": "node(s) exceed max volume count",
  "driver-missing": ({ driver }) => `${driver} CSI driver is not installed on the node`,
  "volume-affinity": "node(s) didn't match PersistentVolume's node affinity",
  "volume-zone": "node(s) had no available volume zone",
  "no-volume": "node(s) didn't find available persistent volumes to bind",
  "storage-capacity": "node(s) did not have enough free storage",
  custom: ({ reason }) => reason,
};

export const REASONS_NAMING_TAINTS: CauseWords = {
  ...REASONS_1_34,
  taint: ({ taint: { key, value = "" } }) => `node(s) had untolerated taint {${key}: ${value}}`,
};

export function reasonsOf(traits: Traits): CauseWords {
  return {
    ...(traits.saysWhichTaint ? REASONS_NAMING_TAINTS : REASONS_1_34),
    ...(!traits.saysVolumeAffinityMismatch && { "volume-affinity": "node(s) had volume node affinity conflict" }),
    ...(!traits.saysClaimInUse && {
      "claim-in-use": "node has pod using PersistentVolumeClaim with the same name and ReadWriteOncePod access mode",
    }),
  };
}

/** The old scheduler's message named the predicate that failed: plugin/pkg/scheduler/algorithm/predicates/error.go. */
export const PREDICATE_NAMES: CauseWords = {
  ...REASONS_1_34,
  taint: "PodToleratesNodeTaints",
  "node-affinity": "MatchNodeSelector",
  "host-port": "PodFitsHostPorts",
  "too-many-pods": "Insufficient pods",
  "pod-affinity": "MatchInterPodAffinity",
  "pod-anti-affinity": "MatchInterPodAffinity",
  "existing-anti-affinity": "MatchInterPodAffinity",
  "claim-unbound": "NoVolumeZoneConflict",
  "claim-deleting": "NoVolumeZoneConflict",
  "claim-lost": "NoVolumeZoneConflict",
  "volume-affinity": "NoVolumeZoneConflict",
  "volume-zone": "NoVolumeZoneConflict",
  "no-volume": "NoVolumeZoneConflict",
};
