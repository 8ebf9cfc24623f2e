// What is special about a node or a pod, for both the picture and the table.
import type { Frame } from "../model/frame.ts";
import { formatTaint } from "../model/taint.ts";
import { type NodeState, POD_CONDITIONS, type Timeline } from "../model/timeline.ts";
import { NOT_READY_TAINT, UNREACHABLE_TAINT, UNSCHEDULABLE_TAINT } from "../model/well-known.ts";
import { shortLabel } from "./groups.ts";
import type { Occupancy } from "./occupancy.ts";

export interface NodeSign {
  kind: "failed" | "cordoned" | "tainted";
  short: string;
  full: string;
}

/** The gravest first. Taints that only repeat a cordon or a failure are left out. */
export function nodeSigns({ ready, unschedulable, taints }: NodeState): NodeSign[] {
  const implied = [
    ...(ready ? [] : [NOT_READY_TAINT, UNREACHABLE_TAINT]),
    ...(unschedulable ? [UNSCHEDULABLE_TAINT] : []),
  ];
  const own = taints.filter(({ key }) => !implied.includes(key));
  const signs: NodeSign[] = [];
  if (!ready) signs.push({ kind: "failed", short: "down", full: "down (not ready)" });
  if (unschedulable) signs.push({ kind: "cordoned", short: "cordoned", full: "cordoned" });
  if (own.length > 0) {
    const short = own.map(({ key, value }) => shortLabel(key) + (value ? `=${value}` : "")).join(", ");
    signs.push({ kind: "tainted", short, full: `tainted ${own.map(formatTaint).join(", ")}` });
  }
  return signs;
}

export const POD_SIGNS = {
  old: "old revision",
  unready: "not ready",
  terminating: "terminating",
} as const;
export type PodSign = keyof typeof POD_SIGNS;

export function podSigns(pod: number, { pods }: Timeline, frame: Frame, { revision }: Occupancy): PodSign[] {
  const signs: PodSign[] = [];
  const condition = POD_CONDITIONS[frame.podCondition[pod]!];
  if (pods.revision[pod]! < revision[pods.workload[pod]!]!) signs.push("old");
  if (condition === "terminating") signs.push("terminating");
  else if (condition === "unready" || frame.nodes[frame.podNode[pod]!]?.ready === false) signs.push("unready");
  return signs;
}
