import type { NodeState } from "../../model/timeline.ts";
import { Filtering } from "../../scheduler/filtering.ts";
import type { PodInfo } from "../../scheduler/node.ts";
import { DEFAULT_SCHEDULER, type Profile, profilesOf } from "../../scheduler/profile.ts";
import type { Snapshot } from "../../scheduler/snapshot/snapshot.ts";
import type { ClusterNode, ClusterPod } from "../state/pods-and-nodes.ts";
import type { AutoscalingContext } from "./groups.ts";

/** Above every real node's index, so that imaginary nodes sort last. */
const FIRST_IMAGINARY = 2 ** 30;

/** The cluster as the autoscaler sees it, for trying things out. Every change is made in the snapshot, and undone. */
export class Sandbox {
  private readonly snapshot: Snapshot;
  /** The autoscaler has its own copy of the filters, which the scheduler's configuration does not reach. */
  private readonly profile: Profile;
  private readonly undos: (() => void)[] = [];
  private imagined = 0;
  private cursor = 0;

  constructor({ plane: { cluster, release }, settings }: AutoscalingContext) {
    this.snapshot = cluster.snapshot;
    this.profile = profilesOf(release).get(DEFAULT_SCHEDULER)!;
    const cutoff = settings.expendablePodsPriorityCutoff;
    if (!this.snapshot.hasPodBelow(cutoff)) return;
    for (const node of cluster.nodes())
      for (const pod of node.pods.filter(({ template }) => template.priority < cutoff)) this.lift(pod);
  }

  /** A point to roll back to. */
  mark(): number {
    return this.undos.length;
  }

  rollBack(mark = 0): void {
    while (this.undos.length > mark) this.undos.pop()?.();
  }

  filtering(pod: ClusterPod): Filtering {
    return new Filtering(this.profile, pod, this.snapshot);
  }

  /** The next schedulable node that takes the pod. Like upstream's, the scan resumes where it last succeeded. */
  findNode(
    filtering: Filtering,
    nodes: readonly ClusterNode[],
    accepts?: (node: ClusterNode) => boolean,
  ): ClusterNode | undefined {
    for (let tried = 0; tried < nodes.length; tried++) {
      const at = (this.cursor + tried) % nodes.length;
      const node = nodes[at]!;
      if (accepts?.(node) === false || node.state.unschedulable || !filtering.passes(node.slot)) continue;
      this.cursor = at + 1;
      return node;
    }
    return undefined;
  }

  place(pod: PodInfo, node: ClusterNode): void {
    this.snapshot.bind(pod, node);
    this.undos.push(() => this.snapshot.unbind(pod));
  }

  lift(pod: ClusterPod): void {
    const { node } = pod;
    if (!node) return;
    const at = node.pods.lastIndexOf(pod);
    this.snapshot.unbind(pod);
    this.undos.push(() => {
      this.snapshot.bind(pod, node);
      node.pods.copyWithin(at + 1, at)[at] = pod;
    });
  }

  addNode(node: ClusterNode): void {
    node.index = FIRST_IMAGINARY + this.imagined++;
    this.snapshot.addNode(node);
    this.undos.push(() => this.snapshot.removeNode(node));
  }

  removeNode(node: ClusterNode): void {
    for (const pod of [...node.pods]) this.lift(pod);
    this.snapshot.removeNode(node);
    this.undos.push(() => this.snapshot.addNode(node));
  }

  updateNode(node: ClusterNode, change: Partial<NodeState>): void {
    const { state } = node;
    this.snapshot.updateNode(node, { ...state, ...change });
    this.undos.push(() => this.snapshot.updateNode(node, state));
  }
}
