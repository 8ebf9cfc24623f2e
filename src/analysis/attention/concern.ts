// What needs attention in a cluster as it stands, as facts. `words.ts` has all that is said of them.
import type { BlockingBudget } from "../../cluster/results/blocking-budgets.ts";
import type { Drift } from "../drift/drift.ts";
import type { RunFinding } from "../findings/finding.ts";
import type { RuleWarning } from "../rules/warning.ts";

interface About {
  /** The same before and after an edit that leaves it unmended. */
  key: string;
  /** Indices in the timeline: the workload, and the pod that shows it best. */
  workload: number | undefined;
  pod: number | undefined;
}

export interface ConcernFacts {
  /** Something that has gone wrong already, such as a Pending pod. */
  fault: { finding: RunFinding };
  drift: { drift: Drift };
  rule: { warning: RuleWarning };
  "one-node": { node: string; replicas: number };
  "one-zone": { zone: string; replicas: number };
  budget: { budget: BlockingBudget; node: string; nodes: number };
  "one-replica": { node: string };
}

export type ConcernKind = keyof ConcernFacts;

export type Concern<Kind extends ConcernKind = ConcernKind> = {
  [Each in Kind]: { kind: Each } & About & ConcernFacts[Each];
}[Kind];
