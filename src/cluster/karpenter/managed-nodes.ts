// What Karpenter remembers of its own nodes. Follows controllers/state/statenode.go. Times are simulated seconds.
import { parseDuration } from "../../model/duration.ts";
import { type KarpenterNodePool, NODE_POOL_LABEL, type NodeClaim, type NodeClaimSpec } from "../../model/karpenter.ts";
import { type KubeObject, type Node, ofKind } from "../../model/objects.ts";
import type { Condition, Taint } from "../../model/pod.ts";
import { NOT_READY_TAINT } from "../../model/well-known.ts";
import { secondsOf } from "../state/clock.ts";
import type { Cluster } from "../state/cluster.ts";
import type { ClusterNode } from "../state/pods-and-nodes.ts";
import { driftOf, type NodeDrift } from "./disruption/drift.ts";
import { DISRUPTED, INITIALIZED, REGISTERED } from "./labels.ts";
import { isDaemonPod } from "./provisioning/existing-node.ts";
import type { Setup } from "./provisioning/setup.ts";

const NOMINATION_SECONDS = 20;
const PASSING_TAINTS = [NOT_READY_TAINT, "node.cloudprovider.kubernetes.io/uninitialized", "karpenter.sh/unregistered"];

export interface ManagedNode {
  poolName: string;
  pool: KarpenterNodePool | undefined;
  claim?: NodeClaim;
  /** When it was initialized, or last gained or lost a pod, as far as was known at the start. */
  quietSince: number;
  expiresAt: number;
  /** How long its drain may take. Infinity if pods can hold it up for ever. */
  gracePeriod: number;
  /** Present while it is not initialized. */
  startupTaints?: readonly Taint[];
  drift?: NodeDrift;
}

/** Infinity for `Never`. */
export function secondsOrNever(duration: string): number {
  return duration === "Never" ? Infinity : parseDuration(duration);
}

function lifetimeOf(
  spec: Partial<NodeClaimSpec> = {},
  createdAt: number,
): Pick<ManagedNode, "expiresAt" | "gracePeriod"> {
  const { expireAfter = "720h", terminationGracePeriod = "Never" } = spec;
  return { expiresAt: createdAt + secondsOrNever(expireAfter), gracePeriod: secondsOrNever(terminationGracePeriod) };
}

/** A dump shows nodes at the age that they had when it was taken, however long ago that was. */
function takenAt(objects: readonly KubeObject[]): number | undefined {
  const latest = (kind: "Pod" | "Node"): number =>
    ofKind(objects, kind).reduce((at, { metadata }) => Math.max(at, secondsOf(metadata.creationTimestamp) ?? 0), 0);
  const ofPods = latest("Pod");
  return ofPods > 0 ? Math.max(ofPods, latest("Node")) : undefined;
}

export class ManagedNodes {
  /** The nodes on their way out, each with the time at which it goes whatever is still on it. */
  readonly deleting = new Map<ClusterNode, number>();
  /** When the run began, on the clock of the listed timestamps. */
  readonly start: number;
  private readonly cluster: Cluster;
  private readonly listed: Map<ClusterNode, ManagedNode>;
  private readonly launched = new Map<ClusterNode, ManagedNode>();
  private readonly nominated = new Map<ClusterNode, number>();
  /** By node index. */
  private readonly podEvents = new Map<number, number>();
  private eventsRead = 0;
  private nodesSeen: number;

  constructor(cluster: Cluster, objects: readonly KubeObject[], setup: Setup) {
    this.cluster = cluster;
    this.start = takenAt(objects) ?? cluster.now();
    this.nodesSeen = cluster.journal.nodes.length;
    this.listed = cluster.undo.skip(new Map());
    const claims = new Map(ofKind(objects, "NodeClaim.karpenter.sh").map((claim) => [claim.status?.nodeName, claim]));
    const nodes = new Map(ofKind(objects, "Node").map((object) => [object.metadata.name, object]));
    for (const node of cluster.nodes()) {
      const { name, labels } = node.state;
      const object = nodes.get(name);
      if (object && labels[NODE_POOL_LABEL]) this.list(node, object, claims.get(name), setup);
    }
  }

  /** Undefined for a node that is not Karpenter's. */
  of(node: ClusterNode): ManagedNode | undefined {
    return this.listed.get(node) ?? this.launched.get(node);
  }

  all(): [ClusterNode, ManagedNode][] {
    return this.cluster.nodes().flatMap((node): [ClusterNode, ManagedNode][] => {
      const managed = this.of(node);
      return managed ? [[node, managed]] : [];
    });
  }

  add(node: ClusterNode, pool: KarpenterNodePool): void {
    const { time } = this.cluster;
    const lifetime = lifetimeOf(pool.spec.template.spec, time);
    this.launched.set(node, { poolName: pool.metadata.name, pool, quietSince: time, ...lifetime });
    this.nominate(node);
  }

  /** An upgrade step makes copies of its nodes. */
  adoptNewNodes({ objects, catalog }: Setup): void {
    const { nodes } = this.cluster.journal;
    for (const node of nodes.slice(this.nodesSeen)) {
      const pool = objects.get(node.state.labels[NODE_POOL_LABEL] ?? "");
      if (!pool || this.of(node)) continue;
      node.state.price ??= catalog.priceOf(node.state.labels);
      this.add(node, pool);
    }
    this.nodesSeen = nodes.length;
  }

  /** A round counts on the node for some pod. */
  nominate(node: ClusterNode): void {
    this.nominated.set(node, this.cluster.time + NOMINATION_SECONDS);
  }

  nominatedUntil(node: ClusterNode): number {
    return this.nominated.get(node) ?? -Infinity;
  }

  /** When its pool's `consolidateAfter` will have passed. Undefined if that is `Never`. */
  consolidatableAt(node: ClusterNode): number | undefined {
    const managed = this.of(node);
    const after = secondsOrNever(managed?.pool?.spec.disruption?.consolidateAfter ?? "0s");
    if (!managed || after === Infinity) return undefined;
    const { events, pods } = this.cluster.journal;
    for (; this.eventsRead < events.length; this.eventsRead++) {
      const event = events[this.eventsRead]!;
      if ("pod" in event && "node" in event && !isDaemonPod(pods[event.pod]!))
        this.podEvents.set(event.node, event.time);
    }
    return (this.podEvents.get(node.index) ?? managed.quietSince) + after;
  }

  private list(node: ClusterNode, object: Node, claim: NodeClaim | undefined, setup: Setup): void {
    const { labels, taints } = node.state;
    const poolName = labels[NODE_POOL_LABEL]!;
    const pool = setup.objects.get(poolName);
    const spec = claim?.spec ?? pool?.spec.template.spec;
    const timeOf = (timestamp: string | undefined): number | undefined => {
      const seconds = secondsOf(timestamp);
      return seconds === undefined ? undefined : Math.min(0, seconds - this.start);
    };
    const condition = (type: string): Condition | undefined =>
      claim?.status?.conditions?.find((each) => each.type === type);
    const createdAt = timeOf(claim?.metadata.creationTimestamp ?? object.metadata.creationTimestamp) ?? 0;
    const isStarting = labels[REGISTERED] === "true" && labels[INITIALIZED] !== "true";
    const passes = ({ key }: Taint): boolean =>
      PASSING_TAINTS.includes(key) || (spec?.startupTaints?.some((taint) => taint.key === key) ?? false);
    const reported = condition("Drifted");
    const reportedAt = reported?.status === "True" ? (timeOf(reported.lastTransitionTime) ?? 0) : undefined;
    const managed: ManagedNode = {
      poolName,
      pool,
      claim,
      quietSince: timeOf(claim?.status?.lastPodEventTime ?? condition("Initialized")?.lastTransitionTime) ?? 0,
      ...lifetimeOf(spec, createdAt),
      startupTaints: isStarting ? taints.filter(passes) : undefined,
      drift: pool && driftOf({ node, claim, createdAt, reportedAt }, pool, setup.catalog),
    };
    // Without its pool nothing is known of what would replace it, so it is left as found.
    this.listed.set(node, pool ? managed : { ...managed, expiresAt: Infinity });
    const deletedAt = timeOf(claim?.metadata.deletionTimestamp ?? object.metadata.deletionTimestamp);
    if (pool && (deletedAt !== undefined || taints.some(({ key }) => key === DISRUPTED.key)))
      this.deleting.set(node, (deletedAt ?? 0) + managed.gracePeriod);
  }
}
