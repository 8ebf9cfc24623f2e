// Our own words for a rejection. Kubernetes' are in scheduler/reasons.ts.
import { type CauseWords, type RejectionCause, wordsFor } from "./rejection.ts";

const LABELS: CauseWords = {
  cordoned: "cordoned",
  "not-ready": "not ready",
  taint: "tainted",
  "node-affinity": "node affinity",
  "added-affinity": "node affinity",
  "node-names-conflict": "node affinity",
  "not-named": ({ plugin }) => (plugin === "VolumeBinding" ? "volume elsewhere" : "node affinity"),
  "none-named": "volume elsewhere",
  "node-features": "feature missing",
  "host-port": "host port taken",
  "too-many-pods": "too many pods",
  insufficient: ({ resource }) => `short of ${resource === "cpu" ? "CPU" : resource.split("/").at(-1)}`,
  "spread-skew": "uneven spread",
  "spread-label": "no topology label",
  "pod-affinity": "pod affinity",
  "pod-anti-affinity": "anti-affinity",
  "existing-anti-affinity": "a pod here repels it",
  "claim-unbound": "claim not bound",
  "claim-deleting": "claim being deleted",
  "claim-lost": "volume lost",
  "claim-in-use": "claim in use",
  "disk-conflict": "disk in use",
  "volume-limit": "too many volumes",
  "driver-missing": "no storage driver",
  "volume-affinity": "volume elsewhere",
  "volume-zone": "volume elsewhere",
  "no-volume": "no volume here",
  "storage-capacity": "short of storage",
  custom: ({ reason }) => reason,
};

const SENTENCES: CauseWords = {
  cordoned: "was unschedulable",
  "not-ready": "was not ready",
  taint: "had untolerated taint(s)",
  "node-affinity": "didn't match Pod's node affinity/selector",
  "added-affinity": "didn't match scheduler-enforced node affinity",
  "node-names-conflict": "the pod's node affinity terms conflict",
  "not-named": "was not among the nodes that the pod is tied to",
  "none-named": "the pod and its volumes are tied to different nodes",
  "node-features": ({ feature }) => `didn't declare the feature ${feature}`,
  "host-port": "didn't have free ports for the requested pod ports",
  "too-many-pods": "Too many pods",
  insufficient: ({ resource }) => `Insufficient ${resource}`,
  "spread-skew": "didn't match pod topology spread constraints",
  "spread-label": "didn't match pod topology spread constraints (missing required label)",
  "pod-affinity": "didn't match pod affinity rules",
  "pod-anti-affinity": "didn't match pod anti-affinity rules",
  "existing-anti-affinity": "didn't satisfy existing pods anti-affinity rules",
  "claim-unbound": ({ claim }) => `the claim ${claim} has no volume yet`,
  "claim-deleting": ({ claim }) => `the claim ${claim} is being deleted`,
  "claim-lost": ({ claim }) => `the claim ${claim} has lost its volume`,
  "claim-in-use": ({ claim }) => `another pod is using the ReadWriteOncePod claim ${claim}`,
  "disk-conflict": "had another pod using the same disk",
  "volume-limit": "had no room to attach more volumes",
  "driver-missing": ({ driver }) => `didn't have the storage driver ${driver}`,
  "volume-affinity": "didn't match PersistentVolume's node affinity",
  "volume-zone": "had no available volume zone",
  "no-volume": "didn't find available persistent volumes to bind",
  "storage-capacity": "did not have enough free storage",
  custom: ({ reason }) => reason,
};

/** A few words, for a node's card. */
export function shortReason(cause: RejectionCause): string {
  return wordsFor(LABELS, cause);
}

/** Said of one node, where Kubernetes words it for a count of them. */
export function plainReason(cause: RejectionCause): string {
  return wordsFor(SENTENCES, cause);
}
