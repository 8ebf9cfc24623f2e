import { HOLD_REASONS, REMOVAL_CAUSES, type Timeline, type TimelineEvent } from "./timeline.ts";

const KINDS = [
  "bound",
  "unschedulable",
  "preempting",
  "assigned",
  "held",
  "terminating",
  "removed",
  "node-added",
  "node-removed",
  "node-changed",
  "step",
  "volume-wait",
  "ready",
] as const satisfies TimelineEvent["kind"][];

/** Kind, time, pod, node, and one more number whose meaning depends on the kind. */
const STRIDE = 5;

function detailOf(event: TimelineEvent): number {
  if ("decision" in event) return event.decision;
  if ("cause" in event) return REMOVAL_CAUSES.indexOf(event.cause);
  if ("reason" in event) return HOLD_REASONS.indexOf(event.reason);
  if ("wait" in event) return event.wait;
  if ("state" in event) return event.state;
  return "playedStep" in event ? event.playedStep : 0;
}

export function packEvents(events: readonly TimelineEvent[]): Int32Array {
  const packed = new Int32Array(events.length * STRIDE);
  let at = 0;
  for (const event of events) {
    packed[at++] = KINDS.indexOf(event.kind);
    packed[at++] = event.time;
    packed[at++] = "pod" in event ? event.pod : -1;
    packed[at++] = "node" in event ? event.node : -1;
    packed[at++] = detailOf(event);
  }
  return packed;
}

export function eventCount({ events }: Pick<Timeline, "events">): number {
  return events.length / STRIDE;
}

export function eventAt({ events }: Pick<Timeline, "events">, index: number): TimelineEvent {
  const at = index * STRIDE;
  const kind = KINDS[events[at] ?? -1];
  if (!kind) throw new RangeError(`The run has no event ${index}.`);
  const time = events[at + 1]!;
  const pod = events[at + 2]!;
  const node = events[at + 3]!;
  const detail = events[at + 4]!;
  switch (kind) {
    case "bound":
    case "preempting":
      return { kind, time, pod, node, decision: detail };
    case "unschedulable":
      return { kind, time, pod, decision: detail };
    case "volume-wait":
      return { kind, time, pod, node, wait: detail };
    case "assigned":
    case "ready":
      return { kind, time, pod, node };
    case "held":
      return { kind, time, pod, reason: HOLD_REASONS[detail]! };
    case "terminating":
    case "removed":
      return { kind, time, pod, node, cause: REMOVAL_CAUSES[detail]! };
    case "node-added":
    case "node-removed":
      return { kind, time, node };
    case "node-changed":
      return { kind, time, node, state: detail };
    case "step":
      return { kind, time, playedStep: detail };
  }
}
