// The fields of a pod that scheduling reads, as they stand in a manifest.

export type Labels = Readonly<Record<string, string>>;
/** As written: `"500m"`, `"16Gi"` or a bare number. */
export type Quantity = string | number;
export type ResourceList = Readonly<Record<string, Quantity>>;

export interface OwnerReference {
  apiVersion?: string;
  kind: string;
  name: string;
  controller?: boolean;
}

export interface ObjectMeta {
  name: string;
  /** Absent means `default` for a namespaced kind. */
  namespace?: string;
  labels?: Labels;
  annotations?: Labels;
  ownerReferences?: OwnerReference[];
  creationTimestamp?: string;
  deletionTimestamp?: string;
}

export interface Requirement {
  key: string;
  operator: "In" | "NotIn" | "Exists" | "DoesNotExist" | "Gt" | "Lt";
  values?: string[];
}

export interface LabelSelector {
  matchLabels?: Labels;
  matchExpressions?: Requirement[];
}

export interface NodeSelectorTerm {
  matchExpressions?: Requirement[];
  matchFields?: Requirement[];
}

export interface NodeSelector {
  nodeSelectorTerms: NodeSelectorTerm[];
}

export interface NodeAffinity {
  requiredDuringSchedulingIgnoredDuringExecution?: NodeSelector;
  preferredDuringSchedulingIgnoredDuringExecution?: { weight: number; preference: NodeSelectorTerm }[];
}

export interface PodAffinityTerm {
  labelSelector?: LabelSelector;
  /** Empty only in the 1.4 and 1.5 annotation, where it means any of hostname, zone and region. */
  topologyKey: string;
  namespaces?: string[];
  namespaceSelector?: LabelSelector;
  matchLabelKeys?: string[];
  mismatchLabelKeys?: string[];
}

export interface PodAffinity {
  requiredDuringSchedulingIgnoredDuringExecution?: PodAffinityTerm[];
  preferredDuringSchedulingIgnoredDuringExecution?: { weight: number; podAffinityTerm: PodAffinityTerm }[];
}

export interface Affinity {
  nodeAffinity?: NodeAffinity;
  podAffinity?: PodAffinity;
  podAntiAffinity?: PodAffinity;
}

export interface TopologySpreadConstraint {
  maxSkew: number;
  topologyKey: string;
  whenUnsatisfiable: "DoNotSchedule" | "ScheduleAnyway";
  labelSelector?: LabelSelector;
  minDomains?: number;
  matchLabelKeys?: string[];
  nodeAffinityPolicy?: "Honor" | "Ignore";
  nodeTaintsPolicy?: "Honor" | "Ignore";
}

export type TaintEffect = "NoSchedule" | "PreferNoSchedule" | "NoExecute";

export interface Taint {
  key: string;
  value?: string;
  effect: TaintEffect;
}

export interface Toleration {
  key?: string;
  operator?: "Exists" | "Equal" | "Gt" | "Lt" | "";
  value?: string;
  effect?: TaintEffect | "";
  tolerationSeconds?: number;
}

export interface ResourceRequirements {
  requests?: ResourceList;
  limits?: ResourceList;
}

export interface ContainerPort {
  containerPort: number;
  hostPort?: number;
  hostIP?: string;
  protocol?: "TCP" | "UDP" | "SCTP";
}

export interface Container {
  name: string;
  image?: string;
  resources?: ResourceRequirements;
  ports?: ContainerPort[];
  /** `Always` makes an init container a sidecar. */
  restartPolicy?: string;
  restartPolicyRules?: { action?: string }[];
}

export interface ClaimSpec {
  volumeName?: string;
  storageClassName?: string;
  accessModes?: string[];
  resources?: { requests?: ResourceList };
  selector?: LabelSelector;
  volumeMode?: string;
  volumeAttributesClassName?: string;
}

/** The disks that a pod or a PersistentVolume can name without a CSI driver. */
export interface Disks {
  awsElasticBlockStore?: { volumeID?: string };
  gcePersistentDisk?: { pdName?: string; readOnly?: boolean };
  azureDisk?: { diskURI?: string };
  cinder?: { volumeID?: string };
  portworxVolume?: { volumeID?: string };
  iscsi?: { iqn?: string; readOnly?: boolean };
  rbd?: { monitors?: string[]; pool?: string; image?: string; readOnly?: boolean };
}

export interface Volume extends Disks {
  name: string;
  persistentVolumeClaim?: { claimName: string };
  ephemeral?: { volumeClaimTemplate?: { spec?: ClaimSpec } };
  emptyDir?: { medium?: string };
  hostPath?: object;
  image?: { reference?: string };
}

export type PreemptionPolicy = "PreemptLowerPriority" | "Never";

export interface PodSpec {
  containers: Container[];
  initContainers?: Container[];
  resources?: ResourceRequirements;
  overhead?: ResourceList;
  nodeName?: string;
  nodeSelector?: Labels;
  affinity?: Affinity;
  tolerations?: Toleration[];
  topologySpreadConstraints?: TopologySpreadConstraint[];
  volumes?: Volume[];
  hostNetwork?: boolean;
  os?: { name?: string };
  priority?: number;
  priorityClassName?: string;
  preemptionPolicy?: PreemptionPolicy;
  runtimeClassName?: string;
  schedulerName?: string;
  schedulingGates?: { name: string }[];
  resourceClaims?: { name: string }[];
  /** Behind closed gates, so only their presence is read. */
  workloadRef?: object;
  schedulingGroup?: object;
  evictionResponders?: object[];
}

export interface PodTemplateSpec {
  metadata?: { labels?: Labels; annotations?: Labels };
  spec: PodSpec;
}

export interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
}

export interface ContainerStatus {
  name?: string;
  ready?: boolean;
  restartCount?: number;
  state?: { waiting?: { reason?: string } };
  /** What it runs with, and what the kubelet has set aside for it. They differ from the spec during a resize. */
  resources?: Pick<ResourceRequirements, "requests">;
  allocatedResources?: ResourceList;
}

export interface PodStatus {
  phase?: string;
  conditions?: Condition[];
  startTime?: string;
  nominatedNodeName?: string;
  containerStatuses?: ContainerStatus[];
  initContainerStatuses?: ContainerStatus[];
  resources?: Pick<ResourceRequirements, "requests">;
  allocatedResources?: ResourceList;
}
