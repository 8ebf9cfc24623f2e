import type { Autoscaler } from "../autoscaler/autoscaler.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { Controller } from "../controllers/controller.ts";
import { evictDue, nextEviction } from "../controllers/taint-eviction.ts";
import type { Work } from "../state/pods-and-nodes.ts";

/** Lets the controllers, the scheduler and the autoscaler work until they are done, and lets time pass. */
export class Reconciler {
  readonly plane: ControlPlane;
  readonly controllers: Controller[];
  readonly autoscaler: Autoscaler | undefined;

  constructor(plane: ControlPlane, controllers: Controller[], autoscaler: Autoscaler | undefined) {
    this.autoscaler = autoscaler;
    this.plane = plane;
    this.controllers = controllers;
  }

  /** Until nothing changes. No simulated time passes: pods and nodes start at once. */
  *settle(): Work {
    const { cluster } = this.plane;
    for (let before = -1; before !== cluster.changes; ) {
      yield* this.react();
      before = cluster.changes;
      if (this.autoscaler) yield* this.autoscaler.loop();
    }
  }

  /** The same without the autoscaler. */
  private *react(): Work {
    const { cluster, queue } = this.plane;
    for (let before = -1; before !== cluster.changes || cluster.stale.size > 0; ) {
      before = cluster.changes;
      yield* queue.retry();
      const stale = [...cluster.stale];
      cluster.stale.clear();
      for (const owner of stale) yield* owner.sync();
      yield;
    }
  }

  *wait(seconds: number): Work {
    const { cluster } = this.plane;
    const { autoscaler } = this;
    const end = cluster.time + seconds;
    // Pods that were listed as terminating have had time to stop.
    for (const node of cluster.nodes())
      if (node.state.ready)
        for (const pod of node.pods.filter(({ terminating }) => terminating)) cluster.removePod(pod, "deleted");
    yield* this.settle();
    while (cluster.time < end) {
      autoscaler?.markCandidates();
      const deadline = Math.max(cluster.time + 1, autoscaler?.nextDeadline() ?? end);
      cluster.time = Math.min(end, nextEviction(cluster), deadline);
      evictDue(cluster);
      yield* this.settle();
      if (!autoscaler) continue;
      yield* autoscaler.shrink(() => this.react());
      yield* this.settle();
    }
  }
}
