import { bareName } from "../model/phrase.ts";

/** What a node reports: the reasons of the first plugin that rejects it. */
export interface NodeStatus {
  node: string;
  plugin: string;
  reasons: readonly string[];
  /** Whether preemption might help. */
  resolvable: boolean;
}

export interface Failure {
  statuses: readonly NodeStatus[];
  /** A PreFilter's, which stands for every node. */
  refusal?: string;
  /** What the PostFilter plugins had to say. */
  tail: string;
}

/** The message for a pod, given as `namespace/name`. Replicas that fail alike share one. */
export type FailureText = (pod: string) => string;
export type FailureFormat = (failure: Failure) => FailureText;

const NO_NODES = "no nodes available to schedule pods";

function histogram(reasonsByNode: readonly (readonly string[])[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const reasons of reasonsByNode) for (const reason of reasons) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  return [...counts];
}

/** Entries are sorted as whole strings, so "10 …" comes before "2 …". */
export function summarize(reasonsByNode: readonly (readonly string[])[], refusal?: string): string {
  const body =
    refusal ??
    histogram(reasonsByNode)
      .map(([reason, count]) => `${count} ${reason}`)
      .sort()
      .join(", ");
  return `0/${reasonsByNode.length} nodes are available: ${body}.`;
}

export function nodesAvailable({ statuses, refusal, tail }: Failure): FailureText {
  const reasonsByNode = statuses.map(({ reasons }) => reasons);
  const text = statuses.length === 0 ? NO_NODES : `${summarize(reasonsByNode, refusal)} ${tail}`.trimEnd();
  return () => text;
}

const PREDICATES = new Map([
  ["NodePorts", "PodFitsHostPorts"],
  ["NodeAffinity", "MatchNodeSelector"],
  ["TaintToleration", "PodToleratesNodeTaints"],
  ["InterPodAffinity", "MatchInterPodAffinity"],
  ["VolumeBinding", "NoVolumeZoneConflict"],
  ["VolumeZone", "NoVolumeZoneConflict"],
]);

/** The old scheduler never saw a node that was cordoned or down, so it has no word on one. */
function historicFormat(describe: (byNode: { node: string; reasons: readonly string[] }[]) => string): FailureFormat {
  return ({ statuses }) => {
    const byNode = statuses
      .filter(({ plugin }) => plugin !== "NodeUnschedulable")
      .map(({ node, plugin, reasons }) => {
        const predicate = PREDICATES.get(plugin);
        return {
          node,
          reasons: predicate ? [predicate] : reasons.map((reason) => reason.replace("Too many", "Insufficient")),
        };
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
