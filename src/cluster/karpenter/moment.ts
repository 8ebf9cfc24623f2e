// The cluster as Karpenter sees it at one time. It holds until anything changes.
import type { ControlPlane } from "../control-plane/control-plane.ts";
import type { Cluster } from "../state/cluster.ts";
import { type ClusterNode, type ClusterPod, isPending, type Work } from "../state/pods-and-nodes.ts";
import { canMoveNow } from "./disruption/eviction.ts";
import type { ManagedNodes } from "./managed-nodes.ts";
import { isDaemonPod, NodeView } from "./provisioning/existing-node.ts";
import type { PodError } from "./provisioning/pod-error.ts";
import { whyIgnored } from "./provisioning/request.ts";
import type { Pools, Setup } from "./provisioning/setup.ts";
import { type Solution, solve } from "./provisioning/solve.ts";
import { volumeError } from "./provisioning/volumes.ts";

export class KarpenterMoment {
  readonly cluster: Cluster;
  readonly setup: Setup;
  readonly managed: ManagedNodes;
  /** What every round has to place: Pending pods, and those of nodes that are being deleted. */
  readonly waiting: ClusterPod[] = [];
  /** The Pending pods that are refused before any round. */
  readonly ignored = new Map<ClusterPod, PodError>();
  /** The time against which nominations and `consolidateAfter` are read. */
  readonly timers: number;
  private known: { pools: Pools; views: NodeView[] } | undefined;

  constructor({ cluster, queue }: ControlPlane, setup: Setup, managed: ManagedNodes, timers: number) {
    this.timers = timers;
    this.cluster = cluster;
    this.setup = setup;
    this.managed = managed;
    for (const pod of queue.unschedulable.keys()) {
      if (!isPending(pod) || isDaemonPod(pod)) continue;
      const error = whyIgnored(pod, setup.needsOf(pod.template)) ?? volumeError(pod, cluster.snapshot);
      if (error) this.ignored.set(pod, error);
      else this.waiting.push(pod);
    }
    for (const node of managed.deleting.keys()) this.waiting.push(...this.movable(node));
  }

  /** A round without those nodes, for their pods too. Consolidation moves no pod onto a node that has just changed. */
  solve(without: readonly ClusterNode[] = [], { consolidating = false } = {}): Work<Solution> {
    const { cluster, setup, managed } = this;
    const { pools, views } = this.nodes();
    const leaving = new Set([...without, ...managed.deleting.keys()]);
    const moved = new Set(without.flatMap((node) => this.movable(node)));
    const isRecent = ({ node }: NodeView): boolean => (managed.consolidatableAt(node) ?? 0) > this.timers;
    const recent = new Set(consolidating ? views.filter(isRecent).map(({ node }) => node) : []);
    const bars = (pod: ClusterPod, node: ClusterNode): boolean => recent.has(node) && moved.has(pod);
    const nodes = views.filter(({ node }) => !leaving.has(node));
    return solve({ cluster, setup, pools, nodes, leaving, pods: [...this.waiting, ...moved], bars });
  }

  private movable({ pods }: ClusterNode): ClusterPod[] {
    return pods.filter((pod) => canMoveNow(pod, this.cluster, this.managed.start));
  }

  private nodes(): { pools: Pools; views: NodeView[] } {
    if (this.known) return this.known;
    const { cluster, setup, managed } = this;
    const pools = setup.poolsUnder(cluster.nodeWatchers);
    const views = cluster
      .nodes()
      .map((node) => new NodeView(node, managed.of(node)?.startupTaints, cluster.snapshot, pools.daemons))
      .sort(
        (a, b) => Number(b.initialized) - Number(a.initialized) || (a.node.state.name < b.node.state.name ? -1 : 1),
      );
    this.known = { pools, views };
    return this.known;
  }
}
