import { type NodeWords, nodeWords } from "../../cluster/autoscaler/node-words.ts";
import { HALTED, obstacleOf, type PodWords, podWords } from "../../cluster/autoscaler/pod-words.ts";
import type { Settings } from "../../cluster/autoscaler/settings.ts";
import type { GroupReport, LoopReport, NodeVerdict } from "../../model/autoscaler.ts";
import { capitalized } from "../why/words.ts";

export type NodeRow = NodeWords & Pick<NodeVerdict, "node" | "reason" | "unneeded" | "field">;

/** A node that a group could add, as one pod would find it. */
export interface GhostNode extends GroupReport {
  helps: boolean;
  text: string;
  /** What it is imagined from, as a sentence. */
  origin: string;
}

/** One loop, in words. */
export interface Moment {
  loop: number;
  position: number;
  grows: boolean;
  halted: string | undefined;
  groups: GroupReport[];
  pods: PodWords[];
  /** Those that a pod keeps come first, then the unneeded. */
  nodes: NodeRow[];
}

export function momentOf(report: LoopReport, loop: number, settings: Settings): Moment {
  const rank = ({ pod, unneeded }: NodeVerdict): number => (pod ? 2 : Number(unneeded === true));
  return {
    loop,
    position: report.position,
    grows: report.growth.length > 0,
    halted: report.halted ? HALTED : undefined,
    groups: report.groups,
    pods: podWords(report, settings),
    nodes: report.nodes
      .toSorted((a, b) => rank(b) - rank(a))
      .map((verdict) => {
        const { node, reason, unneeded, field } = verdict;
        return { node, reason, unneeded, field, ...nodeWords(verdict, settings) };
      }),
  };
}

function originOf({ sample }: GroupReport, { templateKeepsHostname, version }: Settings): string {
  if (!sample) return "Imagined from the pool's description, with its DaemonSet pods.";
  return templateKeepsHostname
    ? `Imagined as a copy of ${sample}. ${version} keeps the hostname, so that node's pods seem to be here.`
    : `Imagined as a copy of ${sample}, with its DaemonSet pods.`;
}

/** For the given pod if it is Pending in the loop, or else for the first that is. */
export function ghostsOf(
  { pending, groups }: LoopReport,
  settings: Settings,
  wanted?: string,
): { pod: string; nodes: GhostNode[] } | undefined {
  const own = wanted === undefined ? undefined : pending.find(({ pods }) => pods.includes(wanted));
  const set = own ?? pending[0];
  if (!set) return undefined;
  const nodes = set.prospects.map((prospect, at): GhostNode => {
    const obstacle = obstacleOf(prospect);
    const group = groups[at]!;
    return {
      ...group,
      origin: originOf(group, settings),
      helps: obstacle === undefined,
      text: capitalized(obstacle ?? "one more node fixes it"),
    };
  });
  return { pod: (own && wanted) ?? set.pods[0]!, nodes };
}
