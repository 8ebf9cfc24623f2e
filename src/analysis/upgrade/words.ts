// What each change between releases does, and in which plugin or component.
import type { Trait, Wording } from "../../model/traits.ts";

export interface TraitWords {
  plugin: string;
  /** What a release that turns it on does from then on. Absent where none does, or only along with 1.29. */
  on?: string;
  /** The same for one that turns it off. */
  off?: string;
  /** No run shows its effect. */
  notModelled?: true;
}

const ADMISSION = "API server";

export const TRAIT_WORDS: Readonly<Record<Exclude<Trait, Wording>, TraitWords>> = {
  schedulingFramework: { plugin: "All plugins", on: "Plugins replace the predicates and priorities." },
  repelsAcrossNamespaces: {
    plugin: "InterPodAffinity",
    on: "A running pod's anti-affinity reaches into every namespace.",
  },
  scoresInitImages: { plugin: "ImageLocality", on: "The images of init containers count." },
  preemptsOnLeftOutNodes: {
    plugin: "DefaultPreemption",
    off: "Nodes that a pod's volumes or matchFields rule out are no longer tried.",
  },
  MatchLabelKeysInPodAffinity: { plugin: "InterPodAffinity", on: "matchLabelKeys and mismatchLabelKeys take effect." },
  volumesNameNodes: {
    plugin: "VolumeBinding",
    off: "The hostnames in a volume's node affinity are no longer taken for node names.",
  },
  scoresSidecarsOnNode: {
    plugin: "NodeResourcesFit",
    on: "The score adds a running pod's sidecars to its other containers.",
  },
  balanceSkipsEmptyPods: {
    plugin: "NodeResourcesBalancedAllocation",
    on: "A pod without requests is no longer scored.",
  },
  InPlacePodVerticalScaling: {
    plugin: "NodeResourcesFit",
    on: "A pod that is being resized counts at its larger size.",
  },
  PodLevelResources: { plugin: "NodeResourcesFit", on: "Requests for a whole pod take effect." },
  DynamicResourceAllocation: { plugin: "DynamicResources", on: "Resource claims take effect.", notModelled: true },
  oversizeIsUnresolvable: { plugin: "DefaultPreemption", on: "Nodes too small for the pod are no longer tried." },
  sidecarsTakeHostPorts: { plugin: "NodePorts", on: "The host ports of sidecars count." },
  namespaceSelectorTriesNoLabels: {
    plugin: "InterPodAffinity",
    on: "A defect lets a namespaceSelector of only NotIn or DoesNotExist select every namespace.",
    off: "A namespaceSelector of only NotIn or DoesNotExist works as documented again.",
  },
  ImageVolume: { plugin: ADMISSION, on: "Pods may mount images as volumes." },
  PodTopologyLabelsAdmission: {
    plugin: ADMISSION,
    on: "A pod gets its node's zone and region labels, which selectors can match.",
    notModelled: true,
  },
  tiesAreRaced: {
    plugin: "Scheduler",
    on: "A tie tends to go to the node that was filtered first, and is no longer drawn.",
    notModelled: true,
  },
  balanceScoresImprovement: {
    plugin: "NodeResourcesBalancedAllocation",
    on: "The score is how much the pod improves a node's balance, not the balance itself.",
  },
  scoresImageVolumes: { plugin: "ImageLocality", on: "Image volumes count." },
  RestartAllContainersOnContainerExits: { plugin: ADMISSION, on: "A rule may restart all of a pod's containers." },
  NodeDeclaredFeatures: { plugin: "NodeDeclaredFeatures", on: "A node must declare the features that a pod needs." },
  InPlacePodLevelResourcesVerticalScaling: {
    plugin: "NodeResourcesFit",
    on: "Requests for a whole pod count at their larger size during a resize.",
  },
  imageVolumesRaiseBound: { plugin: "ImageLocality", on: "Each image volume raises the size that scores 100." },
  OpportunisticBatching: {
    plugin: "Scheduling queue",
    on: "Without default spreading, a pod may reuse the ranking of a like pod that came just before it.",
    notModelled: true,
  },
  StorageCapacityScoring: {
    plugin: "VolumeBinding",
    on: "Nodes with more storage to spare score higher.",
  },
  resizeTakesLargestTotal: {
    plugin: "NodeResourcesFit",
    on: "A pod that is being resized counts at its largest total, not at each container's largest.",
  },
  PodLevelResourcesFixDefaulting: {
    plugin: ADMISSION,
    on: "Requests for a whole pod are filled in after a LimitRange's defaults.",
  },
  MaxUnavailableStatefulSet: {
    plugin: "StatefulSet controller",
    on: "A rolling update follows maxUnavailable.",
  },
  VolumeLimitScaling: {
    plugin: "NodeVolumeLimits",
    on: "A CSI driver may keep pods off the nodes that lack it.",
  },
  TaintTolerationComparisonOperators: { plugin: "TaintToleration" },
  GenericWorkload: { plugin: "GangScheduling" },
  EvictionRequestAPI: { plugin: ADMISSION },
  InPlacePodVerticalScalingSchedulerPreemption: { plugin: "DefaultPreemption" },
  StatefulSetRecreateStrategy: { plugin: "StatefulSet controller" },
  WorkloadWithJob: { plugin: "Job controller" },
};
