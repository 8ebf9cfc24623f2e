import type { NodeState, Timeline, TimelineEvent } from "../../model/timeline.ts";
import { mount, smallestFirst, unmount } from "../../scheduler/snapshot/claims.ts";
import { Snapshot } from "../../scheduler/snapshot/snapshot.ts";
import type { ClusterNode, ClusterPod } from "./pods-and-nodes.ts";
import { checkLimit } from "./refusal.ts";

/** The events of a run. Only they change the snapshot, so it can be wound back to any of them. */
export class Journal {
  readonly snapshot = new Snapshot();
  readonly events = this.snapshot.undo.growing<TimelineEvent>();
  /** Every pod and node that ever exists, by index. */
  readonly pods = this.snapshot.undo.growing<ClusterPod>();
  readonly nodes = this.snapshot.undo.growing<ClusterNode>();
  readonly nodeChanges = this.snapshot.undo.growing<{ before: NodeState; after: NodeState }>();
  readonly volumeWaits: Timeline["volumeWaits"] = this.snapshot.undo.growing();
  private position = 0;

  record(event: TimelineEvent): void {
    checkLimit("events", this.events.push(event));
    this.seek(this.events.length);
  }

  /** Puts the snapshot as it was after that many events. */
  seek(position: number): void {
    while (this.position < position) this.play(this.events[this.position++]!, true);
    while (this.position > position) this.play(this.events[--this.position]!, false);
  }

  /** Also for the pods that are on a node from the start. Only the scheduler binds a claim that waits for it. */
  place(pod: ClusterPod, node: ClusterNode, wasScheduled: boolean): void {
    this.snapshot.bind(pod, node);
    const claims = pod.template.claims.map(({ key }) => this.snapshot.claim(key));
    for (const claim of claims.sort(smallestFirst))
      if (wasScheduled || !claim.awaitsScheduler) mount(claim, pod, node.state);
  }

  private unplace(pod: ClusterPod): void {
    this.snapshot.unbind(pod);
    for (const { key } of pod.template.claims) unmount(this.snapshot.claim(key), pod);
  }

  private play(event: TimelineEvent, forward: boolean): void {
    const node = "node" in event ? this.nodes[event.node] : undefined;
    if (!node) return;
    const { snapshot } = this;
    switch (event.kind) {
      case "bound":
      case "assigned":
        if (forward) this.place(this.pods[event.pod]!, node, event.kind === "bound");
        else this.unplace(this.pods[event.pod]!);
        break;
      case "removed":
        if (forward) snapshot.unbind(this.pods[event.pod]!);
        else snapshot.bind(this.pods[event.pod]!, node);
        break;
      case "terminating": {
        const pod = this.pods[event.pod]!;
        snapshot.unbind(pod);
        pod.terminating = forward;
        snapshot.bind(pod, node);
        break;
      }
      case "node-added":
      case "node-removed":
        if (forward === (event.kind === "node-added")) snapshot.addNode(node);
        else snapshot.removeNode(node);
        break;
      case "node-changed":
        snapshot.updateNode(node, this.nodeChanges[event.state]![forward ? "after" : "before"]);
        break;
    }
  }
}
