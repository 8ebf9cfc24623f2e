// In an imported cluster nearly every controller has nothing to do, and many runs need not each find that out.
import type { Cluster } from "../state/cluster.ts";
import type { Controller } from "./controller.ts";

/** `aside` does its work in a branch, and is undefined if the run refuses it. */
export function noteIdle(
  cluster: Cluster,
  controllers: readonly Controller[],
  aside: (work: () => boolean) => boolean | undefined,
): void {
  const { stale, undo, journal } = cluster;
  const waiting = [...stale];
  stale.clear();
  function doesNothing(controller: Controller): boolean {
    const [changes, events] = [cluster.changes, journal.events.length];
    undo.save(controller);
    const isDone = controller.sync().next().done === true && stale.size === 0 && !controller.refused();
    return isDone && cluster.changes === changes && journal.events.length === events;
  }
  // The second time is for what a sync only notes, such as that a rollout is over.
  for (const controller of controllers)
    if (aside(() => doesNothing(controller)) && doesNothing(controller)) cluster.idle.add(controller);
  for (const owner of waiting) stale.add(owner);
}
