import type { ClaimSpec, Disks, LabelSelector, NodeSelector, Quantity, ResourceList } from "./pod.ts";
import type { Resource } from "./resource.ts";

export type { ClaimSpec };

export interface PersistentVolumeSpec extends Disks {
  nodeAffinity?: { required?: NodeSelector };
  storageClassName?: string;
  claimRef?: { namespace?: string; name?: string; uid?: string };
  capacity?: ResourceList;
  accessModes?: string[];
  volumeMode?: string;
  volumeAttributesClassName?: string;
  csi?: { driver?: string; volumeHandle?: string };
  /** Of these, it only matters that they are not attached. */
  local?: object;
  hostPath?: object;
  nfs?: object;
  azureFile?: object;
  cephfs?: object;
  glusterfs?: object;
}

export interface PersistentVolume extends Resource<"PersistentVolume"> {
  spec?: PersistentVolumeSpec;
  status?: { phase?: string };
}

export interface PersistentVolumeClaim extends Resource<"PersistentVolumeClaim"> {
  spec?: ClaimSpec;
  status?: { phase?: string };
}

export interface StorageClass extends Resource<"StorageClass"> {
  provisioner?: string;
  parameters?: Readonly<Record<string, string>>;
  volumeBindingMode?: "Immediate" | "WaitForFirstConsumer";
  allowedTopologies?: { matchLabelExpressions?: { key: string; values: string[] }[] }[];
}

export interface CSINode extends Resource<"CSINode"> {
  spec?: { drivers?: { name: string; allocatable?: { count?: number } }[] };
}

export interface CSIDriver extends Resource<"CSIDriver"> {
  spec?: { attachRequired?: boolean; storageCapacity?: boolean; preventPodSchedulingIfMissing?: boolean };
}

export interface CSIStorageCapacity extends Resource<"CSIStorageCapacity"> {
  storageClassName: string;
  nodeTopology?: LabelSelector;
  capacity?: Quantity;
  maximumVolumeSize?: Quantity;
}
