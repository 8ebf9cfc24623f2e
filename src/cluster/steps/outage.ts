import { formatDuration } from "../../model/duration.ts";
import type { Taint } from "../../model/pod.ts";
import { NOT_READY_TAINT, UNREACHABLE_TAINT } from "../../model/well-known.ts";
import { DEFAULT_TOLERATION_SECONDS } from "../admission.ts";
import type { Node, Work } from "../state.ts";
import { addTaints, removeTaints } from "../taint-eviction.ts";
import type { StepContext } from "./context.ts";

/** How long the node controller bears a node's silence. */
const GRACE_SECONDS = 50;

export function* fail(nodes: readonly Node[], { runner, chapter, waitFollows }: StepContext): Work {
  const { cluster } = runner.plane;
  const failing = new Set(nodes);
  const anyLeft = cluster.nodes().some((node) => node.state.ready && !failing.has(node));
  const effects: Taint["effect"][] = anyLeft ? ["NoSchedule", "NoExecute"] : ["NoSchedule"];
  for (const node of nodes.filter(({ state }) => state.ready)) {
    addTaints(
      cluster,
      node,
      effects.map((effect) => ({ key: UNREACHABLE_TAINT, effect })),
      { ready: false },
    );
    // The node is shown as down at once, but its pods' time runs only from when its silence is noticed.
    for (const entry of node.evicting) if (entry.taint.key === UNREACHABLE_TAINT) entry.since += GRACE_SECONDS;
  }
  const seconds = GRACE_SECONDS + DEFAULT_TOLERATION_SECONDS;
  const timing = `${GRACE_SECONDS}s to notice the silence, then the default toleration of ${DEFAULT_TOLERATION_SECONDS}s`;
  if (!anyLeft) chapter.notes.push("With every node down, the node controller suspects itself and evicts nothing.");
  else if (waitFollows) chapter.notes.push(`Pods are evicted after ${formatDuration(seconds)} of waiting: ${timing}.`);
  else {
    chapter.notes.push(`${formatDuration(seconds)} pass before pods are replaced: ${timing}.`);
    yield* runner.wait(seconds);
  }
}

export function recover(nodes: readonly Node[], { runner }: StepContext): void {
  const { cluster } = runner.plane;
  for (const node of nodes.filter(({ state }) => !state.ready)) {
    removeTaints(cluster, node, [UNREACHABLE_TAINT, NOT_READY_TAINT], { ready: true });
    for (const pod of node.pods.filter(({ terminating }) => terminating)) cluster.removePod(pod, "tainted");
  }
}
