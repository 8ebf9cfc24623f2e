// One row a release. The schema's choices, the version menu and the scheduler's plugins all derive from these.
import type { Trait, Traits } from "./traits.ts";

/** Spelt out, because the library exports it. */
export type SchedulerVersion = "1.4" | "1.5" | `1.${29 | 30 | 31 | 32 | 33 | 34 | 35 | 36 | 37}`;

interface Row {
  version: SchedulerVersion;
  /** Patches of one minor can differ. This is the one that is followed. */
  patch: string;
  /** Whether the engine is held against recordings of that program, or modelled from source alone. */
  recorded: boolean;
  /** A few words for the menu. */
  hint: string;
  /** Since the row before. */
  changes: Traits;
}

const ROWS: readonly Row[] = [
  {
    version: "1.4",
    patch: "1.4.6",
    recorded: false,
    hint: "Scores of 0–10, with affinity as an annotation",
    changes: {},
  },
  {
    version: "1.5",
    patch: "1.5.3",
    recorded: false,
    hint: "Scores of 0–10, and a defect across namespaces",
    changes: { repelsAcrossNamespaces: true, saysFailureSummary: true },
  },
  {
    version: "1.29",
    patch: "1.29.4",
    recorded: true,
    hint: "Init containers' images do not score",
    changes: {
      schedulingFramework: true,
      repelsAcrossNamespaces: false,
      volumesNameNodes: true,
      preemptsOnLeftOutNodes: true,
      saysWhichTaint: true,
    },
  },
  {
    version: "1.30",
    patch: "1.30.3",
    recorded: true,
    hint: "Init containers' images score",
    changes: { scoresInitImages: true, preemptsOnLeftOutNodes: false },
  },
  {
    version: "1.31",
    patch: "1.31.4",
    recorded: true,
    hint: "matchLabelKeys in pod affinity",
    changes: { MatchLabelKeysInPodAffinity: true, volumesNameNodes: false },
  },
  {
    version: "1.32",
    patch: "1.32.3",
    recorded: true,
    hint: "Sidecars count in free resources",
    changes: { scoresSidecarsOnNode: true, saysLeftOutNodes: true },
  },
  {
    version: "1.33",
    patch: "1.33.4",
    recorded: true,
    hint: "Pods resize in place",
    changes: { balanceSkipsEmptyPods: true, InPlacePodVerticalScaling: true, saysVolumeAffinityMismatch: true },
  },
  {
    version: "1.34",
    patch: "1.34.3",
    recorded: true,
    hint: "The default. Pod-level resources",
    changes: {
      PodLevelResources: true,
      DynamicResourceAllocation: true,
      oversizeIsUnresolvable: true,
      sidecarsTakeHostPorts: true,
      namespaceSelectorTriesNoLabels: true,
      saysWhichTaint: false,
      saysClaimInUse: true,
      saysNoClaimsToDeallocate: true,
    },
  },
  {
    version: "1.35",
    patch: "1.35.4",
    recorded: true,
    hint: "Image volumes",
    changes: { ImageVolume: true, PodTopologyLabelsAdmission: true, OpportunisticBatching: true, tiesAreRaced: true },
  },
  {
    version: "1.36",
    patch: "1.36.3",
    recorded: true,
    hint: "Balance scores the improvement",
    changes: {
      balanceScoresImprovement: true,
      scoresImageVolumes: true,
      RestartAllContainersOnContainerExits: true,
      NodeDeclaredFeatures: true,
      InPlacePodLevelResourcesVerticalScaling: true,
    },
  },
  {
    version: "1.37",
    patch: "1.37.3",
    recorded: false,
    hint: "Storage capacity scores",
    changes: {
      imageVolumesRaiseBound: true,
      namespaceSelectorTriesNoLabels: false,
      StorageCapacityScoring: true,
      resizeTakesLargestTotal: true,
      PodLevelResourcesFixDefaulting: true,
      MaxUnavailableStatefulSet: true,
      VolumeLimitScaling: true,
      saysNoClaimsToDeallocate: false,
      saysPreemptionFound: true,
    },
  },
];

export interface KubernetesRelease extends Row {
  /** Its changes, laid over those of every row before. */
  traits: Traits;
}

/** The oldest first. */
export const KUBERNETES_RELEASES: readonly KubernetesRelease[] = ROWS.map((row, index) => ({
  ...row,
  traits: Object.assign({}, ...ROWS.slice(0, index + 1).map(({ changes }) => changes)),
}));

/** Stored links state no version, so this never changes. */
export const DEFAULT_VERSION: SchedulerVersion = "1.34";

export function releaseNamed(version: SchedulerVersion = DEFAULT_VERSION): KubernetesRelease {
  return KUBERNETES_RELEASES.find((release) => release.version === version)!;
}

export const DEFAULT_RELEASE: KubernetesRelease = releaseNamed();

/** `1.33` of a program's own version, such as `v1.33.4-eks-d4a3c1b`. */
export function minorOf(programVersion: string): string | undefined {
  return /^v?(\d+\.\d+)(?!\d)/.exec(programVersion)?.[1];
}

export function releaseOfVersion(programVersion: string): KubernetesRelease | undefined {
  const minor = minorOf(programVersion);
  return KUBERNETES_RELEASES.find(({ version }) => version === minor);
}

export function isOlder(release: KubernetesRelease, than: KubernetesRelease): boolean {
  return KUBERNETES_RELEASES.indexOf(release) < KUBERNETES_RELEASES.indexOf(than);
}

/** What to compare a release with: the newest that is recorded, or else the next. */
export function upgradeTargetOf(version: SchedulerVersion): SchedulerVersion | undefined {
  const later = KUBERNETES_RELEASES.filter((release) => isOlder(releaseNamed(version), release));
  return (later.findLast(({ recorded }) => recorded) ?? later[0])?.version;
}

/** Undefined for a gate that no release opens by default. */
export function firstWith(trait: Trait): KubernetesRelease | undefined {
  return KUBERNETES_RELEASES.find(({ traits }) => traits[trait]);
}
