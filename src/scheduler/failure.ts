// The FailedScheduling text. Follows FitError in pkg/scheduler/framework/types.go.
import { bareName } from "../model/phrase.ts";
import { type Rejection, type RejectionCause, wordsFor } from "../model/rejection.ts";
import type { NodeInfo } from "./node.ts";
import { PREDICATE_NAMES } from "./reasons.ts";

/** What a node reports: the reasons of the first plugin that rejects it. */
export interface NodeStatus {
  node: NodeInfo;
  plugin: string;
  causes: readonly RejectionCause[];
  /** The same, in the release's words. */
  reasons: readonly string[];
  /** Whether preemption might help. */
  resolvable: boolean;
}

/** Nodes that all have one reason. */
export interface Unnamed {
  /** Undefined where the message counts them and gives no reason. */
  reason: string | undefined;
  count: number;
}

export interface Failure {
  statuses: readonly NodeStatus[];
  /** The nodes that a PreFilter did not name. They have no status each, or a DaemonSet would cost nodes squared. */
  unnamed?: Unnamed;
  /** Every reason that applies to a node. */
  rejectionsOf(slot: number): readonly Rejection[];
  /** A PreFilter's, which stands for every node. */
  refusal?: string;
  /** What the PostFilter plugins had to say. */
  tail: string;
}

/** The message for a pod, given as `namespace/name`. Replicas that fail alike share one. */
export type FailureText = (pod: string) => string;
export type FailureFormat = (failure: Failure) => FailureText;

const NO_NODES = "no nodes available to schedule pods";

function histogram(reasonsByNode: readonly (readonly string[])[], others?: Unnamed): [string, number][] {
  const counts = new Map<string, number>(others?.count && others.reason ? [[others.reason, others.count]] : []);
  for (const reasons of reasonsByNode) for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts];
}

/** Entries are sorted as whole strings, so "10 …" comes before "2 …". */
export function summarize(reasonsByNode: readonly (readonly string[])[], others?: Unnamed, refusal?: string): string {
  const body =
    refusal ??
    histogram(reasonsByNode, others)
      .map(([reason, count]) => `${count} ${reason}`)
      .sort()
      .join(", ");
  return `0/${reasonsByNode.length + (others?.count ?? 0)} nodes are available:${body && ` ${body}.`}`;
}

export function nodesAvailable({ statuses, unnamed, refusal, tail }: Failure): FailureText {
  const reasonsByNode = statuses.map(({ reasons }) => reasons);
  const isEmpty = statuses.length === 0 && !unnamed?.count;
  const text = isEmpty ? NO_NODES : `${summarize(reasonsByNode, unnamed, refusal)} ${tail}`.trimEnd();
  return () => text;
}

/** The old scheduler tried every predicate on a node. It never saw one that was cordoned or down. */
function historicFormat(describe: (byNode: { node: string; reasons: readonly string[] }[]) => string): FailureFormat {
  return ({ statuses, rejectionsOf }) => {
    const byNode = statuses
      .filter(({ plugin }) => plugin !== "NodeUnschedulable")
      .map(({ node }) => {
        const names = rejectionsOf(node.slot).map(({ cause }) => wordsFor(PREDICATE_NAMES, cause));
        return { node: node.state.name, reasons: [...new Set(names)] };
      });
    const detail = describe(byNode);
    return (pod) => (byNode.length === 0 ? NO_NODES : `pod (${bareName(pod)}) failed to fit in any node\n${detail}`);
  };
}

export const fitFailureByNode: FailureFormat = historicFormat((byNode) =>
  byNode.map(({ node, reasons }) => `fit failure on node (${node}): ${reasons.join(", ")}\n`).join(""),
);

export const fitFailureSummary: FailureFormat = historicFormat((byNode) => {
  const entries = histogram(byNode.map(({ reasons }) => reasons)).map(([reason, count]) => `${reason} (${count})`);
  return `fit failure summary on nodes : ${entries.sort().join(", ")}`;
});
