// Why a node cannot take a pod, as facts. Words and remedies are tables over it, so a new cause compiles only once each
// has its row: scheduler/reasons.ts, model/rejection-words.ts and analysis/fixes/remedies/pending.ts.
import type { Taint } from "./pod.ts";

export type RejectionCause =
  | { kind: "cordoned" }
  /** Only before node conditions became taints. */
  | { kind: "not-ready" }
  /** The first that is not tolerated. */
  | { kind: "taint"; taint: Taint }
  | { kind: "node-affinity" }
  | { kind: "added-affinity" }
  /** Each term asks for two node names at once. */
  | { kind: "node-names-conflict" }
  /** The plugin's PreFilter named other nodes. */
  | { kind: "not-named"; plugin: string }
  /** No node is named by all of these plugins' PreFilters. */
  | { kind: "none-named"; plugins: string[] }
  /** The node does not declare a feature that the pod needs. */
  | { kind: "node-features"; feature: string }
  | { kind: "host-port" }
  | { kind: "too-many-pods" }
  | { kind: "insufficient"; resource: string }
  | { kind: "spread-skew" }
  | { kind: "spread-label" }
  | { kind: "pod-affinity" }
  | { kind: "pod-anti-affinity" }
  | { kind: "existing-anti-affinity" }
  | { kind: "claim-unbound"; claim: string }
  | { kind: "claim-deleting"; claim: string }
  | { kind: "claim-lost"; claim: string; volume: string }
  /** It is ReadWriteOncePod. */
  | { kind: "claim-in-use"; claim: string }
  | { kind: "disk-conflict" }
  | { kind: "volume-limit" }
  | { kind: "driver-missing"; driver: string }
  | { kind: "volume-affinity" }
  | { kind: "volume-zone" }
  | { kind: "no-volume" }
  | { kind: "storage-capacity" }
  /** From a plugin that is not built in, in its own words. */
  | { kind: "custom"; reason: string };

export interface Rejection {
  plugin: string;
  /** The cause in the words of the scheduler's release. */
  reason: string;
  cause: RejectionCause;
}

export type CauseWords = {
  readonly [Cause in RejectionCause as Cause["kind"]]: string | ((cause: Cause) => string);
};

export function wordsFor(table: CauseWords, cause: RejectionCause): string {
  const row = table[cause.kind] as string | ((cause: RejectionCause) => string);
  return typeof row === "string" ? row : row(cause);
}
