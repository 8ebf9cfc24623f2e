import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { NodeScaler } from "../control-plane/node-scaler.ts";
import type { Controller } from "../controllers/controller.ts";
import { Evictions } from "../controllers/taint-eviction.ts";
import { type Owner, releasesPods, type Work } from "../state/pods-and-nodes.ts";

/** Lets the controllers, the scheduler and the node scalers work until they are done, and lets time pass. */
export class Reconciler {
  readonly plane: ControlPlane;
  readonly controllers: Controller[];
  readonly scalers: readonly NodeScaler[];
  /** The owners that have acted in this step, or were stuck after the last. Nothing has changed for the others. */
  readonly active = new Set<Owner>();

  constructor(plane: ControlPlane, controllers: Controller[], scalers: readonly NodeScaler[]) {
    this.scalers = scalers;
    this.plane = plane;
    this.controllers = controllers;
  }

  /** Until nothing changes. No simulated time passes: pods and nodes start at once. */
  *settle(): Work {
    const { cluster } = this.plane;
    for (let before = -1; before !== cluster.changes; ) {
      yield* this.react();
      before = cluster.changes;
      for (const scaler of this.scalers) if (before === cluster.changes) yield* scaler.loop();
    }
  }

  /** The same without the node scalers. */
  private *react(): Work {
    const { cluster, queue } = this.plane;
    for (let before = -1; before !== cluster.changes || cluster.stale.size > 0; ) {
      before = cluster.changes;
      yield* queue.retry();
      const stale = [...cluster.stale];
      cluster.stale.clear();
      for (const owner of stale) {
        this.active.add(owner);
        if (cluster.isIdle(owner)) continue;
        cluster.undo.save(owner);
        yield* owner.sync();
      }
      yield;
    }
  }

  *wait(seconds: number, { isWaitStep = true } = {}): Work {
    const { cluster } = this.plane;
    const end = cluster.time + seconds;
    // Pods that were listed as terminating have had time to stop.
    for (const pod of cluster.terminatingPods())
      if (pod.node && releasesPods(pod.node.state)) cluster.removePod(pod, "deleted");
    yield* this.settle();
    // With a node scaler, why a pod still waits after each new node is part of the story.
    if (this.scalers.length > 0) return yield* this.passTime(end, isWaitStep);
    yield* this.plane.queue.patiently(this.passTime(end, isWaitStep));
    yield* this.settle();
  }

  private *passTime(end: number, isWaitStep: boolean): Work {
    const shrinking = this.scalers.filter((scaler) => isWaitStep || !scaler.shrinksOnlyInWaits);
    const { cluster } = this.plane;
    const evictions = new Evictions(cluster);
    while (cluster.time < end) {
      const deadline = Math.max(cluster.time + 1, Math.min(...shrinking.map((scaler) => scaler.sleep())));
      cluster.time = Math.min(end, evictions.next(), deadline);
      evictions.evictDue();
      yield* this.settle();
      for (const scaler of shrinking) {
        yield* scaler.shrink(() => this.react());
        yield* this.settle();
      }
    }
  }
}
