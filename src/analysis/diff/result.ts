// What `diff` gives. These shapes are public: add to them, rename nothing.
import type { Finding } from "../findings/finding.ts";
import type { Fix } from "../fixes/fixes.ts";

export interface DiffFinding extends Finding {
  /** What the scheduler says of the pod that has no node. */
  refusal?: string;
  /** In the text after the change. */
  line?: number;
  /** The first seed that shows it, unless the scenario's own does. */
  seed?: number;
}

export interface DiffUnchecked extends Finding {
  line?: number;
  /** False for what the change leaves alone, which does not fail it. */
  inChange: boolean;
}

/** How a workload stands on one side, at its worst over the seeds. Null where it does not apply. */
export interface DiffState {
  replicas: number;
  up: number;
  rollout: "finishes" | "sticks" | null;
  drain: "finishes" | "sticks" | null;
  /** The fewest replicas that the loss of any one leaves. */
  nodeLoss: number | null;
  zoneLoss: number | null;
}

export interface DiffRow {
  /** `namespace/name`. */
  workload: string;
  before: DiffState | null;
  after: DiffState | null;
}

export interface Diff {
  /** Nothing is worse, and nothing in the change is unchecked. */
  passed: boolean;
  worse: DiffFinding[];
  better: DiffFinding[];
  /** Wrong on both sides. */
  already: DiffFinding[];
  /** New, and no reason to stop a merge: pods that an outage would leave without a node. */
  cautions: DiffFinding[];
  unchecked: DiffUnchecked[];
  /** The objects that are new, changed or removed, as `Kind name`. */
  changes: string[];
  /** The workloads in the files that have changed, or fare differently. */
  rows: DiffRow[];
  /** An edit of the text after the change, with which less is worse. */
  fix: Fix | null;
  /** What was assumed. */
  notes: string[];
  scheduler: string;
  seeds: number;
  trials: number;
}
