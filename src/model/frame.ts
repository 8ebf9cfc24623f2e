import { eventAt, eventCount } from "./events.ts";
import { type NodeState, POD_CONDITIONS, type Timeline, type TimelineEvent } from "./timeline.ts";

/** Where a pod is when it is on no node. */
export const QUEUED = -1;
export const PENDING = -2;
export const GONE = -3;

/** The cluster after some number of events. Pods and nodes are indexed as in the timeline. */
export interface Frame {
  /** How many events have happened. */
  position: number;
  time: number;
  /** Undefined for a node that does not exist at this point. */
  nodes: (NodeState | undefined)[];
  /** A node's index, or QUEUED (yet to come), PENDING or GONE. */
  podNode: Int32Array;
  /** Index into `POD_CONDITIONS`. A pod on a node that is not ready is unavailable whatever this says. */
  podCondition: Uint8Array;
  /** Each pod's latest decision so far, or -1. */
  podDecision: Int32Array;
}

const READY = POD_CONDITIONS.indexOf("ready");
const UNREADY = POD_CONDITIONS.indexOf("unready");
const TERMINATING = POD_CONDITIONS.indexOf("terminating");

export function firstFrame({ nodes, startNodes, pods }: Timeline): Frame {
  return {
    position: 0,
    time: 0,
    nodes: nodes.map((node, index) => (index < startNodes ? node : undefined)),
    podNode: pods.startNode.slice(),
    podCondition: pods.startCondition.slice(),
    podDecision: new Int32Array(pods.name.length).fill(-1),
  };
}

/** Plays the next event into the frame, and returns that event. */
export function advance(frame: Frame, timeline: Timeline): TimelineEvent {
  const event = eventAt(timeline, frame.position++);
  frame.time = event.time;
  if ("decision" in event) frame.podDecision[event.pod] = event.decision;
  switch (event.kind) {
    case "bound":
    case "assigned":
      frame.podNode[event.pod] = event.node;
      break;
    case "unschedulable":
    case "preempting":
    case "held":
      frame.podNode[event.pod] = PENDING;
      break;
    case "volume-wait":
      frame.podCondition[event.pod] = UNREADY;
      break;
    case "ready":
      frame.podCondition[event.pod] = READY;
      break;
    case "terminating":
      frame.podCondition[event.pod] = TERMINATING;
      break;
    case "removed":
      frame.podNode[event.pod] = GONE;
      break;
    case "node-added":
      frame.nodes[event.node] = timeline.nodes[event.node];
      break;
    case "node-removed":
      frame.nodes[event.node] = undefined;
      break;
    case "node-changed":
      frame.nodes[event.node] = timeline.nodeChanges[event.state];
      break;
    case "step":
      break;
  }
  return event;
}

/** Without a position, the end of the run. */
export function frameAt(timeline: Timeline, position = eventCount(timeline)): Frame {
  const frame = firstFrame(timeline);
  const end = Math.min(position, eventCount(timeline));
  while (frame.position < end) advance(frame, timeline);
  return frame;
}

export function isAvailable({ nodes, podNode, podCondition }: Frame, pod: number): boolean {
  const node = podNode[pod]!;
  return node >= 0 && podCondition[pod] === READY && nodes[node]?.ready === true;
}
