export const HOSTNAME = "kubernetes.io/hostname";
export const OS = "kubernetes.io/os";
export const ZONE = "topology.kubernetes.io/zone";
export const REGION = "topology.kubernetes.io/region";
export const BETA_ZONE = "failure-domain.beta.kubernetes.io/zone";
export const BETA_REGION = "failure-domain.beta.kubernetes.io/region";
export const NAMESPACE_NAME = "kubernetes.io/metadata.name";
export const POD_TEMPLATE_HASH = "pod-template-hash";
export const CONTROLLER_REVISION_HASH = "controller-revision-hash";

export const UNSCHEDULABLE_TAINT = "node.kubernetes.io/unschedulable";
export const NOT_READY_TAINT = "node.kubernetes.io/not-ready";
export const UNREACHABLE_TAINT = "node.kubernetes.io/unreachable";
export const OUT_OF_SERVICE_TAINT = "node.kubernetes.io/out-of-service";

export const MIRROR_POD = "kubernetes.io/config.mirror";
export const DELETION_COST = "controller.kubernetes.io/pod-deletion-cost";
export const BIND_COMPLETED = "pv.kubernetes.io/bind-completed";
export const DEFAULT_STORAGE_CLASS = "storageclass.kubernetes.io/is-default-class";
export const BETA_DEFAULT_STORAGE_CLASS = "storageclass.beta.kubernetes.io/is-default-class";
export const BETA_STORAGE_CLASS = "volume.beta.kubernetes.io/storage-class";
export const SELECTED_NODE = "volume.kubernetes.io/selected-node";
export const AUTOSCALER_PREFIX = "cluster-autoscaler.kubernetes.io/";

export const GKE_PACKING = "gke.io/optimize-utilization-scheduler";
export const RESIZE_PENDING = "PodResizePending";
export const RESIZE_INFEASIBLE = "Infeasible";

export const REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution";
export const PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution";

export const ROLLOUT_HASH = "rollouts-pod-template-hash";
export const HIBERNATION = "cnpg.io/hibernation";
export const POD_PATCH = "cnpg.io/podPatch";
