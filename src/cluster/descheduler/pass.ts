// What the strategies of one pass share: the nodes, the limits and the budgets (pkg/descheduler/evictions/evictions.go).
import { ensure } from "../../model/collections.ts";
import type { DeschedulerPolicy, EvictionLimit, PickedPod, Protection } from "../../model/descheduler.ts";
import { draw, mix } from "../../model/hash.ts";
import { matches } from "../../model/selector.ts";
import { parseSelector } from "../../model/selector-text.ts";
import type { Budget } from "../state/budgets.ts";
import type { Cluster } from "../state/cluster.ts";
import { evictionBlockers } from "../state/eviction.ts";
import { type ClusterNode, type ClusterPod, isAvailable } from "../state/pods-and-nodes.ts";
import { NodeFit } from "./fits.ts";

export interface Pick extends Omit<PickedPod, "pod" | "node"> {
  /** Where the strategy would have the pod go. Left out, anywhere else. */
  wanted?: readonly ClusterNode[];
  /** The index of its profile in the policy. */
  profile: number;
}

/** It changes nothing in the cluster: no replacement arrives before the pass has ended. */
export class Pass {
  readonly cluster: Cluster;
  readonly nodes: readonly ClusterNode[];
  readonly fit = new NodeFit();
  /** In the order of eviction. */
  readonly evicted = new Map<ClusterPod, Pick>();
  /** Each with the first reason that it was spared for. */
  readonly spared = new Map<ClusterPod, Pick>();
  private readonly policy: DeschedulerPolicy;
  private readonly seed: number;
  private readonly counts = new Map<Budget | string, number>();
  private readonly residents = new Map<ClusterNode, ClusterPod[]>();

  /** Passes of different `number` break their ties differently. */
  constructor(cluster: Cluster, policy: DeschedulerPolicy, number: number) {
    this.cluster = cluster;
    this.policy = policy;
    this.seed = mix(cluster.seed, number);
    this.nodes = this.shuffled(this.readyNodes(policy.nodeSelector), ({ state }) => state.name);
  }

  readyNodes(nodeSelector: string | undefined): ClusterNode[] {
    const selector = parseSelector(nodeSelector);
    return this.cluster.nodes().filter(({ state }) => state.ready && matches(selector, state.labels));
  }

  /** Upstream takes these from Go maps, in no order. */
  shuffled<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): Item[] {
    const lots = [...items].map((item) => ({ item, lot: draw(this.seed, nameOf(item)) }));
    return lots.sort((a, b) => a.lot - b.lot).map(({ item }) => item);
  }

  podsOn(node: ClusterNode): readonly ClusterPod[] {
    return ensure(this.residents, node, () => this.shuffled(node.pods, ({ key }) => key));
  }

  spare(pod: ClusterPod, pick: Pick, protection: Protection): void {
    if (!this.evicted.has(pod) && !this.spared.has(pod)) this.spared.set(pod, { ...pick, protection });
  }

  /** Whether the limits and the pod's budget let it go. */
  evict(pod: ClusterPod, pick: Pick): boolean {
    const limits: [EvictionLimit, string][] = [
      ["maxNoOfPodsToEvictTotal", "total"],
      ["maxNoOfPodsToEvictPerNode", `node ${pod.node?.state.name}`],
      ["maxNoOfPodsToEvictPerNamespace", `namespace ${pod.template.namespace}`],
    ];
    const used = (counted: Budget | string): number => this.counts.get(counted) ?? 0;
    const [setting] = limits.find(([limit, counted]) => used(counted) >= (this.policy[limit] ?? Number.NaN)) ?? [];
    const budgets = isAvailable(pod) ? this.cluster.budgets.of(pod) : [];
    const spent = budgets.filter((budget) => used(budget) >= budget.disruptionsAllowed());
    const blockers = new Set([...evictionBlockers(this.cluster, pod), ...spent]);
    if (setting) this.spare(pod, pick, { kind: "limit", setting, most: this.policy[setting]! });
    else if (blockers.size > 0)
      this.spare(pod, pick, { kind: "budget", budgets: [...blockers].map(({ name }) => name) });
    else {
      for (const counted of [...limits.map(([, key]) => key), ...budgets]) this.counts.set(counted, used(counted) + 1);
      this.spared.delete(pod);
      this.evicted.set(pod, pick);
    }
    return this.evicted.has(pod);
  }

  picked(): PickedPod[] {
    return [...this.evicted, ...this.spared].map(([{ key, node }, { strategy, violation, protection }]) => ({
      pod: key,
      node: node!.state.name,
      strategy,
      violation,
      ...(protection && { protection }),
    }));
  }
}
