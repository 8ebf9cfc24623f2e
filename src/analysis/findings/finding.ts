// What can go wrong in a run, as facts. `words.ts` has all that is said of them.
import type { Expectation } from "../../model/expectation.ts";
import type { FieldRef } from "../../model/field.ts";
import type { Stuck } from "../../model/timeline.ts";
import type { VolumeWait } from "../../model/volume-wait.ts";

/** The public form of whatever is wrong or was not checked. */
export interface Finding {
  /** `namespace/name`, or a node's name. Empty for the scenario as a whole. */
  subject: string;
  message: string;
}

interface About {
  /** The workload as `namespace/name`, or the drained node. */
  subject: string;
  /** How much is wrong, which is mostly a number of pods. More is worse. */
  count: number;
  /** As `namespace/name`. */
  pods: string[];
  field?: FieldRef;
}

export interface StuckFacts extends Pick<Stuck, "reason" | "setting"> {
  /** The played step at which it first stuck. */
  step: number;
}

/** By kind. A new kind does not compile until it has its words. */
export interface FindingFacts extends Record<Stuck["kind"], StuckFacts> {
  pending: {
    /** Whether the scheduler has tried them all. */
    tried: boolean;
    /** As a clause, if they stand in for pods that the last step took. */
    heldUp?: string;
  };
  /** The pods are still bound to nodes that are down. */
  down: { nodes: string[] };
  /** `wait` is what the first of them waits for, if that is a volume. */
  unready: { wait?: VolumeWait };
  expectation: { index: number; expectation: Expectation; claim: string; found: string };
}

export type FindingKind = keyof FindingFacts;

export type RunFinding<Kind extends FindingKind = FindingKind> = {
  [Each in Kind]: { kind: Each } & About & FindingFacts[Each];
}[Kind];

/** The same in every run that has this finding, whatever its seed, and on both sides of a change. */
export function findingKey(finding: RunFinding): string {
  return `${finding.kind} ${finding.kind === "expectation" ? finding.claim : finding.subject}`;
}

export function isStuck(finding: RunFinding): finding is RunFinding<Stuck["kind"]> {
  return "step" in finding;
}
