import type { GroupReport, IgnoreReason, LoopReport, PendingSet, Prospect } from "../../model/autoscaler.ts";
import { groupBy } from "../../model/collections.ts";
import { listOf } from "../../model/phrase.ts";
import { plainReason } from "../../model/rejection-words.ts";
import { SKIPPED } from "./scale-up.ts";
import type { Settings } from "./settings.ts";

export interface PodWords {
  pods: string[];
  helped: boolean;
  text: string;
  remedy?: string;
  /** The NotTriggerScaleUp text. */
  message?: string;
}

const OBSTACLES = new Map<string, string>([
  [SKIPPED.clusterFull, "the cluster is at maxNodesTotal"],
  [SKIPPED.groupFull, "the pool is at its max"],
  [SKIPPED.backoff, "its zone is down"],
  [SKIPPED.unhealthy, "too many of its nodes are down"],
]);

const IGNORED: Readonly<Record<IgnoreReason, string>> = {
  "daemon-set": "A DaemonSet pod is tied to its node, so no node is added for it.",
  expendable: "The priority is below expendablePodsPriorityCutoff, so no node is added.",
  preempting: "Preemption is making room, so no node is added.",
  fits: "By the autoscaler's own filters there is room already, so no node is added.",
};

/** Why a group's new node is no help, as a clause. Undefined if it is. */
export function obstacleOf({ fits, causes, skipped }: Prospect): string | undefined {
  if (!fits)
    return causes.map((cause) => plainReason(cause).replace(/^./, (initial) => initial.toLowerCase())).join(", ");
  return skipped && (OBSTACLES.get(skipped) ?? skipped);
}

function remedyFor(prospects: readonly Prospect[], { groups }: LoopReport, settings: Settings): string | undefined {
  const capped = prospects.find(({ fits, skipped }) => fits && skipped === SKIPPED.groupFull);
  const groupOf = (prospect?: Prospect): GroupReport | undefined => groups.find(({ name }) => name === prospect?.group);
  if (capped) return `Raise the max of ${groupOf(capped)?.pool}.`;
  const repelled = prospects.find(({ causes }) =>
    causes.some(({ kind }) => kind === "pod-anti-affinity" || kind === "existing-anti-affinity"),
  );
  const sample = settings.templateKeepsHostname ? groupOf(repelled)?.sample : undefined;
  return (
    sample &&
    `${settings.version} gives its imagined node the hostname of ${sample}, so that node's pods seem to be on it. This defect was mended in 0.5.3: try a newer version, or another sample.`
  );
}

function setWords({ pods, prospects, message }: PendingSet, report: LoopReport, settings: Settings): PodWords {
  const helping = prospects.filter((prospect) => obstacleOf(prospect) === undefined).map(({ group }) => group);
  if (helping.length > 0) return { pods, helped: true, text: `A new node helps, in ${listOf(helping)}.` };
  const obstacles = [...groupBy(prospects, obstacleOf)].map(
    ([obstacle, alike]) => `In ${listOf(alike.map(({ group }) => group))}: ${obstacle}.`,
  );
  const claim = settings.templateKeepsHostname ? "The autoscaler says that a new node" : "A new node";
  const verdict = prospects.some(({ fits }) => fits) ? "No node can be added." : `${claim} would not help.`;
  const remedy = remedyFor(prospects, report, settings);
  return { pods, helped: false, text: [verdict, ...obstacles].join(" "), remedy, message };
}

/** The loop's sets of Pending pods in order, then the pods that it ignores. */
export function podWords(report: LoopReport, settings: Settings): PodWords[] {
  const ignored = [...groupBy(report.ignored, ({ reason }) => reason)].map(
    ([reason, entries]): PodWords => ({ pods: entries.map(({ pod }) => pod), helped: false, text: IGNORED[reason] }),
  );
  return [...report.pending.map((set) => setWords(set, report, settings)), ...ignored];
}

export const HALTED =
  "More than 3 nodes and 45% of the cluster (33% on 0.5.2) are down, so the autoscaler does nothing.";
