import type { NodeSelector } from "./pod.ts";
import type { Resource } from "./resource.ts";

export interface PersistentVolume extends Resource<"PersistentVolume"> {
  spec?: {
    nodeAffinity?: { required?: NodeSelector };
    storageClassName?: string;
    claimRef?: { namespace?: string; name?: string };
  };
}

export interface ClaimSpec {
  volumeName?: string;
  storageClassName?: string;
  accessModes?: string[];
}

export interface PersistentVolumeClaim extends Resource<"PersistentVolumeClaim"> {
  spec?: ClaimSpec;
  status?: { phase?: string };
}

export interface StorageClass extends Resource<"StorageClass"> {
  provisioner?: string;
  volumeBindingMode?: "Immediate" | "WaitForFirstConsumer";
  allowedTopologies?: { matchLabelExpressions?: { key: string; values: string[] }[] }[];
}
