import type { ControlPlane } from "./control-plane.ts";
import type { Controller } from "./controllers/controller.ts";
import type { Work } from "./state.ts";
import { evictDue, nextEviction } from "./taint-eviction.ts";

/** Lets the controllers and the scheduler work until they are done, and lets time pass. */
export class Runner {
  readonly plane: ControlPlane;
  readonly controllers: Controller[];

  constructor(plane: ControlPlane, controllers: Controller[]) {
    this.plane = plane;
    this.controllers = controllers;
  }

  /** Until nothing changes. No simulated time passes: pods start and stop at once. */
  *settle(): Work {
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
    const end = cluster.time + seconds;
    // Pods that were listed as terminating have had time to stop.
    for (const node of cluster.nodes())
      if (node.state.ready)
        for (const pod of node.pods.filter(({ terminating }) => terminating)) cluster.removePod(pod, "deleted");
    yield* this.settle();
    while (cluster.time < end) {
      cluster.time = Math.min(end, nextEviction(cluster));
      evictDue(cluster);
      yield* this.settle();
    }
  }
}
