// The types that the library's options and results are made of.
export type { Sides } from "../analysis/compare/compare.ts";
export type { Move, PlacedPod } from "../analysis/compare/moves.ts";
export type { DriftFacts } from "../analysis/drift/drift.ts";
export type { UncheckedFinding } from "../analysis/findings/unchecked.ts";
export type { DiffHunk } from "../analysis/fixes/diff.ts";
export type { KnobValue } from "../analysis/knobs/knob.ts";
export type { Chance, OddsOptions, OddsOutcome } from "../analysis/odds/odds.ts";
export type { Arrival, Draw } from "../analysis/run/rerun.ts";
export type { SafetyCell } from "../analysis/safety/cells.ts";
export type { Disruption } from "../analysis/safety/disruptions.ts";
export type { ExpectationResult, Fault, SafetyOptions, VerdictOptions } from "../analysis/safety/safety.ts";
export type { SafetyRow } from "../analysis/safety/table.ts";
export type { SweepPoint } from "../analysis/sweep/sweep.ts";
export type { AdmissionRefusal, QuotaEntry } from "../model/admission.ts";
export type { HourlyCost } from "../model/cost.ts";
export type { Severity, TextEdit } from "../model/diagnostic.ts";
export type { Expectation } from "../model/expectation.ts";
export type {
  Evidence,
  PreemptionExplanation,
  ScorePlugin,
  ScoreTerm,
  ScoreTopic,
  Shortfall,
  Victim,
} from "../model/explanation.ts";
export type { FieldRef, ObjectId, Path } from "../model/field-ref.ts";
export type { DisruptionReason, KarpenterFlags } from "../model/karpenter.ts";
export type { Goal, Lesson, PlacedGoal, SolutionPatch, Versions } from "../model/lesson.ts";
export type { AutoscalerVerdict, Outcome } from "../model/outcome.ts";
export type {
  Affinity,
  ClaimSpec,
  Condition,
  Container,
  ContainerPort,
  Disks,
  LabelSelector,
  Labels,
  NodeAffinity,
  NodeSelector,
  NodeSelectorTerm,
  ObjectMeta,
  OwnerReference,
  PodAffinity,
  PodAffinityTerm,
  PodSpec,
  PodTemplateSpec,
  PreemptionPolicy,
  Quantity,
  Requirement,
  ResourceList,
  ResourceRequirements,
  Taint,
  TaintEffect,
  Toleration,
  TopologySpreadConstraint,
  Volume,
} from "../model/pod.ts";
export type { Rejection, RejectionCause } from "../model/rejection.ts";
export type { IntOrPercent, Resource } from "../model/resource.ts";
export type {
  AutoscalerFlags,
  DeclaredKind,
  Duration,
  NodeOrZone,
  ScenarioSpec,
  Step,
  StepArguments,
  StepVerb,
} from "../model/scenario.ts";
export type { Stuck } from "../model/timeline.ts";
export type { AutoscalerVersion } from "../model/versions.ts";
export type {
  DaemonSet,
  Deployment,
  FailureAction,
  Job,
  ReplicaSet,
  Replicated,
  ReplicationController,
  StatefulSet,
  Workload,
  WorkloadsByKind,
} from "../model/workloads.ts";
