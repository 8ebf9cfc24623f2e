// Follows apis/v1/labels.go of Karpenter 1.14, and what its providers add to it.
import { CAPACITY_TYPE, KARPENTER_PREFIX, NODE_POOL_LABEL } from "../../model/karpenter.ts";
import { INSTANCE_TYPE } from "../../model/machine.ts";
import type { Taint } from "../../model/pod.ts";
import { BETA_REGION, BETA_ZONE, HOSTNAME, REGION, ZONE } from "../../model/well-known.ts";

export const ARCH = "kubernetes.io/arch";
export const OS = "kubernetes.io/os";
export const ZONE_ID = "topology.k8s.aws/zone-id";
export const REGISTERED = `${KARPENTER_PREFIX}registered`;
export const INITIALIZED = `${KARPENTER_PREFIX}initialized`;
export const DISRUPTED: Taint = { key: `${KARPENTER_PREFIX}disrupted`, effect: "NoSchedule" };

export const WELL_KNOWN = [
  CAPACITY_TYPE,
  NODE_POOL_LABEL,
  ARCH,
  OS,
  INSTANCE_TYPE,
  "node.kubernetes.io/windows-build",
  REGION,
  ZONE,
];

/** Older keys and the disk drivers' own, each with the key that it is read as. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  [BETA_ZONE, ZONE],
  [BETA_REGION, REGION],
  ["beta.kubernetes.io/arch", ARCH],
  ["beta.kubernetes.io/os", OS],
  ["beta.kubernetes.io/instance-type", INSTANCE_TYPE],
  ["topology.ebs.csi.aws.com/zone", ZONE],
  ["topology.disk.csi.azure.com/zone", ZONE],
  ["topology.gke.io/zone", ZONE],
]);

/** Whether a provider uses the key to describe an instance type. */
export function describesType(key: string): boolean {
  return /^(karpenter\.(k8s\.aws|kwok\.sh)\/instance-|eks\.amazonaws\.com\/instance-|karpenter\.azure\.com\/sku-)/.test(
    key,
  );
}

/** A pod may ask for these even if its pool does not mention them. */
export function isWellKnown(key: string): boolean {
  return WELL_KNOWN.includes(key) || key === ZONE_ID || describesType(key);
}

export function isRestricted(key: string): boolean {
  return key === HOSTNAME || (/^([^/]+\.)?karpenter\.sh\//.test(key) && !isWellKnown(key));
}
