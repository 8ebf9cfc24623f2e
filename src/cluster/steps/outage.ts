import { formatDuration } from "../../model/duration.ts";
import { NOT_READY_TAINT, UNREACHABLE_TAINT } from "../../model/well-known.ts";
import { zoneOf } from "../../scheduler/node.ts";
import { DEFAULT_TOLERATION_SECONDS } from "../admission/admission.ts";
import {
  GRACE_SECONDS,
  LARGE_ZONE,
  paceEvictions,
  SECONDS_APART,
  type ZoneHealth,
} from "../controllers/node-lifecycle.ts";
import { removeTaints } from "../controllers/taint-eviction.ts";
import type { ClusterNode, ClusterPod, Work } from "../state/pods-and-nodes.ts";
import type { StepContext } from "./context.ts";

const EVICTION_SECONDS = GRACE_SECONDS + DEFAULT_TOLERATION_SECONDS;
const TIMING = `${GRACE_SECONDS}s to notice the silence, then the default toleration of ${DEFAULT_TOLERATION_SECONDS}s`;

function paceNote({ zone, down, size, pace, last }: ZoneHealth, now: number): string[] {
  const share = `${down} of the ${size} nodes${zone === undefined ? "" : ` in zone ${zone}`} are down`;
  const until = `the last after ${formatDuration(last + DEFAULT_TOLERATION_SECONDS - now)}`;
  switch (pace) {
    case "all-down":
      return ["With every node down, the node controller suspects itself and evicts nothing."];
    case "stopped":
      return [
        `${share}, so the node controller suspects the network and stops evicting there, as it does among ${LARGE_ZONE} nodes or fewer.`,
      ];
    case "slowed":
      return [`${share}, so the node controller slows to one node every ${SECONDS_APART.slowed}s, ${until}.`];
    case "normal":
      return last > now + GRACE_SECONDS
        ? [`A zone's nodes lose their pods ${SECONDS_APART.normal}s apart, ${until}.`]
        : [];
  }
}

export function* fail(nodes: readonly ClusterNode[], { reconciler, playedStep, waitFollows }: StepContext): Work {
  const { cluster } = reconciler.plane;
  const { time } = cluster;
  for (const node of nodes.filter(({ state }) => state.ready)) {
    cluster.undo.save(node);
    node.noticedAt = time + GRACE_SECONDS;
  }
  const struck = new Set(nodes.map(({ state }) => zoneOf(state.labels)));
  const zones = paceEvictions(cluster).filter(({ zone }) => struck.has(zone));
  const turns = zones.map(({ last }) => last).filter(Number.isFinite);
  const evicts = zones.length === 0 || turns.length > 0;
  if (evicts)
    playedStep.notes.push(
      waitFollows
        ? `Pods are evicted after ${formatDuration(EVICTION_SECONDS)} of waiting: ${TIMING}.`
        : `${formatDuration(EVICTION_SECONDS)} pass before pods are replaced: ${TIMING}.`,
    );
  playedStep.notes.push(...new Set(zones.flatMap((zone) => (zone.last < time ? [] : paceNote(zone, time)))));
  if (evicts && !waitFollows)
    yield* reconciler.wait(Math.max(GRACE_SECONDS, ...turns.map((at) => at - time)) + DEFAULT_TOLERATION_SECONDS, {
      isWaitStep: false,
    });
}

/** The node controller marks the pods of a silent node not Ready, and leaves what their containers last reported. */
function wasMarkedUnready({ ready, wait, listed }: ClusterPod): boolean {
  return !ready && !wait && !listed?.status?.containerStatuses?.some((container) => container.ready === false);
}

export function recover(nodes: readonly ClusterNode[], { reconciler, playedStep }: StepContext): void {
  const { cluster } = reconciler.plane;
  const allWereDown = cluster.nodes().every(({ state }) => !state.ready);
  const wereStopped = paceEvictions(cluster).some(({ last }) => !Number.isFinite(last));
  for (const node of nodes.filter(({ state }) => !state.ready)) {
    removeTaints(cluster, node, [UNREACHABLE_TAINT, NOT_READY_TAINT], { ready: true });
    node.noticedAt = undefined;
    for (const pod of node.pods.filter(({ terminating }) => terminating)) cluster.removePod(pod, "tainted");
    if (!cluster.firstStates[node.index]!.ready)
      for (const pod of node.pods.filter(wasMarkedUnready)) cluster.markReady(pod);
  }
  for (const node of allWereDown ? cluster.nodes().filter(({ state }) => !state.ready) : []) {
    cluster.undo.save(node);
    node.noticedAt ??= cluster.time;
  }
  const zones = paceEvictions(cluster);
  if (!allWereDown && !wereStopped) return;
  if (zones.some(({ last }) => Number.isFinite(last)))
    playedStep.notes.push(
      `Evictions resume: the nodes that are still down lose their pods after ${formatDuration(DEFAULT_TOLERATION_SECONDS)} of waiting.`,
    );
  playedStep.notes.push(...zones.flatMap((zone) => (zone.pace === "normal" ? [] : paceNote(zone, cluster.time))));
}
