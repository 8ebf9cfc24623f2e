import { formatDuration } from "../../model/duration.ts";
import type { Taint } from "../../model/pod.ts";
import { NOT_READY_TAINT, UNREACHABLE_TAINT } from "../../model/well-known.ts";
import { DEFAULT_TOLERATION_SECONDS } from "../admission/admission.ts";
import { addTaints, removeTaints } from "../controllers/taint-eviction.ts";
import type { Cluster } from "../state/cluster.ts";
import type { ClusterNode, Work } from "../state/pods-and-nodes.ts";
import type { StepContext } from "./context.ts";

/** How long the node controller bears a node's silence. */
const GRACE_SECONDS = 50;
const EVICTION_SECONDS = GRACE_SECONDS + DEFAULT_TOLERATION_SECONDS;
const TIMING = `${GRACE_SECONDS}s to notice the silence, then the default toleration of ${DEFAULT_TOLERATION_SECONDS}s`;

function markDown(cluster: Cluster, node: ClusterNode, { evicts }: { evicts: boolean }): void {
  const effects: Taint["effect"][] = evicts ? ["NoSchedule", "NoExecute"] : ["NoSchedule"];
  addTaints(
    cluster,
    node,
    effects.map((effect) => ({ key: UNREACHABLE_TAINT, effect })),
    { ready: false },
  );
  // The node is shown as down at once, but its pods' time runs only from when its silence is noticed.
  for (const entry of node.evicting) if (entry.taint.key === UNREACHABLE_TAINT) entry.since += GRACE_SECONDS;
}

export function* fail(nodes: readonly ClusterNode[], { reconciler, playedStep, waitFollows }: StepContext): Work {
  const { cluster } = reconciler.plane;
  const failing = new Set(nodes);
  const anyLeft = cluster.nodes().some((node) => node.state.ready && !failing.has(node));
  for (const node of nodes.filter(({ state }) => state.ready)) markDown(cluster, node, { evicts: anyLeft });
  if (!anyLeft) {
    for (const node of cluster.nodes()) {
      if (!node.evicting.some(({ taint }) => taint.key === UNREACHABLE_TAINT)) continue;
      removeTaints(cluster, node, [UNREACHABLE_TAINT]);
      markDown(cluster, node, { evicts: false });
    }
    playedStep.notes.push("With every node down, the node controller suspects itself and evicts nothing.");
  } else if (waitFollows)
    playedStep.notes.push(`Pods are evicted after ${formatDuration(EVICTION_SECONDS)} of waiting: ${TIMING}.`);
  else {
    playedStep.notes.push(`${formatDuration(EVICTION_SECONDS)} pass before pods are replaced: ${TIMING}.`);
    yield* reconciler.wait(EVICTION_SECONDS);
  }
}

export function recover(nodes: readonly ClusterNode[], { reconciler, playedStep }: StepContext): void {
  const { cluster } = reconciler.plane;
  const down = (): ClusterNode[] => cluster.nodes().filter(({ state }) => !state.ready);
  const allWereDown = down().length === cluster.nodes().length;
  for (const node of nodes.filter(({ state }) => !state.ready)) {
    removeTaints(cluster, node, [UNREACHABLE_TAINT, NOT_READY_TAINT], { ready: true });
    for (const pod of node.pods.filter(({ terminating }) => terminating)) cluster.removePod(pod, "tainted");
  }
  if (!allWereDown || down().length === 0) return;
  for (const node of down()) markDown(cluster, node, { evicts: true });
  playedStep.notes.push(
    `Evictions resume: the nodes that are still down lose their pods after ${formatDuration(EVICTION_SECONDS)} of waiting.`,
  );
}
