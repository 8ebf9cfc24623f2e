// What one event of the timeline is, in plain words.

import { eventAt } from "../../model/events.ts";
import { frameAt } from "../../model/frame.ts";
import { listOf, plural } from "../../model/phrase.ts";
import type { Taint } from "../../model/pod.ts";
import { podName, shortNodeName } from "../../model/short-names.ts";
import type { HoldReason, NodeState, RemovalCause, Timeline } from "../../model/timeline.ts";
import { describeVolumeWait } from "../../model/volume-wait.ts";

const HOLDS: Record<HoldReason, string> = {
  gated: "a scheduling gate holds it back",
  "unknown-scheduler": "it asks for a scheduler that is not here",
  "unknown-node": "its nodeName is a node that is not here",
};

const REMOVALS: Record<RemovalCause, string> = {
  preempted: "is preempted",
  drained: "is evicted by the drain",
  "scaled-down": "is scaled away",
  replaced: "makes way for the new revision",
  deleted: "is deleted",
  tainted: "is evicted by a NoExecute taint",
  "node-gone": "is lost with its node",
  descheduled: "is evicted by the descheduler",
  autoscaled: "is evicted by the autoscaler",
};

function missingFrom(taints: readonly Taint[], others: readonly Taint[]): string[] {
  return taints
    .filter(({ key, effect }) => !others.some((other) => other.key === key && other.effect === effect))
    .map(({ key, effect }) => `${key}:${effect}`);
}

function changeOf(before: NodeState, after: NodeState): string {
  if (before.ready !== after.ready) return after.ready ? "recovers" : "fails";
  if (before.unschedulable !== after.unschedulable) return after.unschedulable ? "is cordoned" : "is uncordoned";
  const added = missingFrom(after.taints, before.taints);
  if (added.length > 0) return `is tainted ${listOf(added)}`;
  const removed = missingFrom(before.taints, after.taints);
  if (removed.length > 0) return `loses the taint ${listOf(removed)}`;
  return JSON.stringify(before.labels) === JSON.stringify(after.labels) ? "is updated" : "is relabelled";
}

/** The last of the first `position` events. */
export function captionOf(timeline: Timeline, position: number): string {
  if (position === 0) return `At the start: ${plural(timeline.startNodes, "node")}`;
  const event = eventAt(timeline, position - 1);
  const pod = "pod" in event ? podName(timeline, timeline.pods.name[event.pod]!) : "";
  const name = "node" in event ? timeline.nodes[event.node]?.name : undefined;
  const node = name && shortNodeName(timeline, name);
  switch (event.kind) {
    case "bound":
      return `${pod} lands on ${node}`;
    case "unschedulable":
      return `${pod} fits on no node`;
    case "preempting":
      return `${pod} makes room on ${node} by preemption`;
    case "assigned":
      return `${pod} goes straight to ${node}, without the scheduler`;
    case "held":
      return `${pod} waits: ${HOLDS[event.reason]}`;
    case "volume-wait":
      return `${pod} ${describeVolumeWait(timeline.volumeWaits[event.wait]!)}`;
    case "ready":
      return `${pod} becomes Ready on ${node}`;
    case "terminating":
      return `${pod} ${REMOVALS[event.cause]}, but stays Terminating on ${node}`;
    case "removed":
      return `${pod}${node ? ` on ${node}` : ""} ${REMOVALS[event.cause]}`;
    case "node-added":
      return `${node} joins the cluster`;
    case "node-removed":
      return `${node} is removed`;
    case "node-changed": {
      const after = timeline.nodeChanges[event.state]!;
      return `${node} ${changeOf(frameAt(timeline, position - 1).nodes[event.node] ?? after, after)}`;
    }
    case "step":
      return `Step ${event.playedStep}: ${timeline.playedSteps[event.playedStep]?.title}`;
  }
}
