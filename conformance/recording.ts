// What the real programs did, one line of JSON a scenario.
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import type { Decision } from "../src/model/outcome.ts";

export interface NamedScenario {
  name: string;
  source: string;
}

/** Each plugin's weighted score, by feasible node. A lone feasible node is not scored. */
export type Scores = Record<string, Record<string, number>>;

export interface RecordedDecision extends Decision {
  scores?: Scores;
}

/** The scheduler's first attempt at each pod, up to the first preemption. */
export interface DecisionsRecording extends NamedScenario {
  kubernetes: string;
  decisions: RecordedDecision[];
}

/** Where the controllers settled. Ties fall at random, so every distinct outcome of several runs is kept. */
export interface StepsRecording extends NamedScenario {
  kubernetes: string;
  runs: number;
  outcomes: string[];
}

/** Every distinct verdict of Cluster Autoscaler's first loop. */
export interface AutoscalerRecording extends NamedScenario {
  autoscaler: string;
  verdicts: string[];
}

/** Karpenter's first round, or its first disruption and why the other nodes stay. All real runs agreed. */
export type KarpenterRecording = NamedScenario & { karpenter: string } & (
    | { provisioning: string }
    | { disruption: string; kept: Record<string, string> }
  );

/** The pods that the API server would not make. */
export interface RefusalsRecording extends NamedScenario {
  kubernetes: string;
  refused: string[];
}

/** What one pass evicted, where several runs agreed. */
export interface DeschedulerRecording extends NamedScenario {
  descheduler: string;
  pass: string;
}

export type Recording =
  | RefusalsRecording
  | DecisionsRecording
  | StepsRecording
  | AutoscalerRecording
  | KarpenterRecording
  | DeschedulerRecording;

export function readRecordings(path: string): Recording[] {
  const bytes = readFileSync(path);
  const lines = String(path.endsWith(".gz") ? gunzipSync(bytes) : bytes).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
