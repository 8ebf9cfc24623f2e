export type { ReleaseChange } from "../analysis/upgrade/upgrade.ts";
export { type BuiltInLesson, lessons } from "../lessons/index.ts";
export type { Diagnostic } from "../model/diagnostic.ts";
export type { Explanation, NodeBreakdown, NodeExplanation, Score } from "../model/explanation.ts";
export type {
  AutoscalerLoop,
  Decision,
  KarpenterClaim,
  KarpenterRound,
  NodeOutcome,
  Observation,
  PodOutcome,
} from "../model/outcome.ts";
export type { PluginNode, PluginPod, UserPlugin } from "../model/user-plugin.ts";
export * from "./answers.ts";
export * from "./diff.ts";
export * from "./planning.ts";
export { type Rule, rules } from "./rules.ts";
export { type Run, type RunStep, type SimulateOptions, simulate } from "./simulate.ts";
export type * from "./types.ts";
export { type SchedulerVersion, type Upgrade, type UpgradeAnswer, type UpgradeOptions, upgrade } from "./upgrade.ts";
export * from "./why.ts";
