// What a node's labels say of the machine under it. Every provider has labels of its own for these.
import type { Labels } from "./pod.ts";
import { labelOf } from "./selector.ts";

export interface Machine {
  pool: string | null;
  /** The label that names the pool, so `{[poolLabel]: pool}` selects its nodes. */
  poolLabel: string | null;
  instanceType: string | null;
  /** The provider may take it back: spot or preemptible. */
  spot: boolean;
}

export const INSTANCE_TYPE = "node.kubernetes.io/instance-type";

/** The first that a node has names its pool. Karpenter's come first, since its nodes on AKS carry both kinds. */
export const POOL_LABELS = [
  "karpenter.sh/nodepool",
  "karpenter.sh/provisioner-name",
  "eks.amazonaws.com/nodegroup",
  "alpha.eksctl.io/nodegroup-name",
  "cloud.google.com/gke-nodepool",
  "kubernetes.azure.com/agentpool",
  "agentpool",
  "kops.k8s.io/instancegroup",
  "doks.digitalocean.com/node-pool",
  "lke.linode.com/pool-id",
  "k8s.scaleway.com/pool-name",
  "ibm-cloud.kubernetes.io/worker-pool-name",
  "alibabacloud.com/nodepool-id",
  "worker.gardener.cloud/pool",
  "hypershift.openshift.io/nodePool",
  "hcloud/node-group",
  // OVHcloud's, and what many people choose for themselves.
  "nodepool",
] as const;

/** The value, in lower case, that each label has on a spot node. */
const SPOT_LABELS = Object.entries({
  "karpenter.sh/capacity-type": "spot",
  "eks.amazonaws.com/capacityType": "spot",
  "node-lifecycle": "spot",
  "node.kubernetes.io/lifecycle": "spot",
  "cloud.google.com/gke-spot": "true",
  "cloud.google.com/gke-preemptible": "true",
  "cloud.google.com/gke-provisioning": "spot",
  "kubernetes.azure.com/scalesetpriority": "spot",
  "kubernetes.azure.com/priority": "spot",
  "node-role.kubernetes.io/spot-worker": "true",
});

export function machineOf(labels: Labels): Machine {
  const poolLabel = POOL_LABELS.find((key) => labelOf(labels, key)) ?? null;
  return {
    pool: poolLabel && labels[poolLabel]!,
    poolLabel,
    instanceType: labelOf(labels, INSTANCE_TYPE) || labelOf(labels, "beta.kubernetes.io/instance-type") || null,
    spot: SPOT_LABELS.some(([key, value]) => labelOf(labels, key)?.toLowerCase() === value),
  };
}

/** A NodePool of the scenario wins over what the labels say. */
export function poolNameOf(node: { pool: string | null; labels: Labels }): string | null {
  return node.pool ?? machineOf(node.labels).pool;
}
