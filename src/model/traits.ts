// All that differs between releases of Kubernetes. The engine asks for a trait, never for a version number.

/** Feature gates, by their upstream names, at their defaults. */
type Gate =
  | "MatchLabelKeysInPodAffinity"
  | "InPlacePodVerticalScaling"
  | "PodLevelResources"
  | "DynamicResourceAllocation"
  | "ImageVolume"
  | "PodTopologyLabelsAdmission"
  | "OpportunisticBatching"
  | "NodeDeclaredFeatures"
  | "RestartAllContainersOnContainerExits"
  | "InPlacePodLevelResourcesVerticalScaling"
  | "StorageCapacityScoring"
  | "PodLevelResourcesFixDefaulting"
  | "MaxUnavailableStatefulSet"
  | "VolumeLimitScaling"
  | "TaintTolerationComparisonOperators"
  | "GenericWorkload"
  | "EvictionRequestAPI"
  | "InPlacePodVerticalScalingSchedulerPreemption"
  | "StatefulSetRecreateStrategy"
  | "WorkloadWithJob";

/** What bears on placement and came without a gate. `analysis/upgrade/words.ts` says what each does. */
type Behaviour =
  | "schedulingFramework"
  | "repelsAcrossNamespaces"
  | "volumesNameNodes"
  | "preemptsOnLeftOutNodes"
  | "scoresInitImages"
  | "scoresSidecarsOnNode"
  | "balanceSkipsEmptyPods"
  | "oversizeIsUnresolvable"
  | "sidecarsTakeHostPorts"
  | "namespaceSelectorTriesNoLabels"
  | "tiesAreRaced"
  | "balanceScoresImprovement"
  | "scoresImageVolumes"
  | "imageVolumesRaiseBound"
  | "resizeTakesLargestTotal";

/** What changes the FailedScheduling text alone. */
export type Wording =
  | "saysFailureSummary"
  | "saysLeftOutNodes"
  | "saysVolumeAffinityMismatch"
  | "saysWhichTaint"
  | "saysClaimInUse"
  | "saysNoClaimsToDeallocate"
  | "saysPreemptionFound";

export type Trait = Gate | Behaviour | Wording;

/** A trait that is absent is off. */
export type Traits = Readonly<Partial<Record<Trait, boolean>>>;
