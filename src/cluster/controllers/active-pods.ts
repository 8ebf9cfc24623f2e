// A Deployment's pods by revision, kept current so that each move of a rollout costs what it changes.
import { ensure } from "../../model/collections.ts";
import type { NeverSaved } from "../../model/undo-log.ts";
import type { Cluster } from "../state/cluster.ts";
import { type ClusterNode, type ClusterPod, isActive, isAvailable, type Owner } from "../state/pods-and-nodes.ts";
import { compareRanks, NEIGHBOURS, ranksOf } from "./scale-down.ts";

/** A pod's node, or the pod itself while it has none. */
type Place = ClusterNode | ClusterPod;

interface Entry {
  pod: ClusterPod;
  place: Place;
  available: boolean;
  /** As if it had no neighbours. */
  ranks: number[] | undefined;
}

interface Leader {
  entry: Entry;
  ranks: number[];
}

/** Pods of one node have the same neighbours, so only the first of each node need be ranked against the others. */
interface Order {
  /** The next to go is last. */
  leaders: Leader[];
  byPlace: Map<Place, Leader>;
  changed: Set<Place>;
}

/** Where a leader with these ranks stands, or would. */
function positionIn(leaders: readonly Leader[], ranks: readonly number[]): number {
  let [low, high] = [0, leaders.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (compareRanks(leaders[middle]!.ranks, ranks) > 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Only a cache: it serves one branch, and is made again for another. */
export class ActivePods implements NeverSaved {
  readonly neverSaved = true;
  private readonly entries = new Map<ClusterPod, Entry>();
  private readonly active: number[] = [];
  private readonly available: number[] = [];
  private readonly orders = new Map<number, Order>();
  private readonly cluster: Cluster;
  private readonly branch: number;
  /** When the ranks were worked out. They depend on age. */
  private now: number;

  constructor(owner: Owner, cluster: Cluster) {
    this.cluster = cluster;
    this.branch = cluster.undo.branch;
    this.now = cluster.now();
    for (const pod of owner.pods) this.update(pod);
  }

  isCurrent(): boolean {
    return this.branch === this.cluster.undo.branch;
  }

  activeIn(revision: number): number {
    return this.active[revision] ?? 0;
  }

  availableIn(revision: number): number {
    return this.available[revision] ?? 0;
  }

  update(pod: ClusterPod): void {
    const before = this.entries.get(pod);
    if (before) this.count(before, -1);
    if (!isActive(pod)) return void this.entries.delete(pod);
    const entry = { pod, place: pod.node ?? pod, available: isAvailable(pod), ranks: undefined };
    this.entries.set(pod, entry);
    this.count(entry, 1);
  }

  /** The ReplicaSet controller's choice. Pods of every revision count as neighbours. */
  firstToGo(revision: number, count: number): ClusterPod[] {
    if (count <= 0) return [];
    if (this.now !== this.cluster.now()) this.forgetRanks();
    const order = ensure(this.orders, revision, (): Order => {
      const places = Array.from(this.entries.values(), ({ place }) => place);
      return { leaders: [], byPlace: new Map(), changed: new Set(places) };
    });
    const chosen = new Set<ClusterPod>();
    for (const place of order.changed) this.lead(order, place, revision, chosen);
    order.changed.clear();
    while (chosen.size < count && order.leaders.length > 0) {
      const { pod, place } = order.leaders.at(-1)!.entry;
      chosen.add(pod);
      order.changed.add(place);
      if (chosen.size < count) this.lead(order, place, revision, chosen);
    }
    return [...chosen];
  }

  private forgetRanks(): void {
    this.now = this.cluster.now();
    this.orders.clear();
    for (const entry of this.entries.values()) entry.ranks = undefined;
  }

  private count({ pod: { revision }, place, available }: Entry, sign: number): void {
    this.active[revision] = this.activeIn(revision) + sign;
    if (available) this.available[revision] = this.availableIn(revision) + sign;
    for (const order of this.orders.values()) order.changed.add(place);
  }

  /** Puts the place's first pod to go, of those not yet chosen, among the leaders. */
  private lead({ leaders, byPlace }: Order, place: Place, revision: number, chosen: ReadonlySet<ClusterPod>): void {
    const before = byPlace.get(place);
    if (before) leaders.splice(positionIn(leaders, before.ranks), 1);
    byPlace.delete(place);
    let neighbours = 0;
    let first: Entry | undefined;
    for (const pod of "pods" in place ? place.pods : [place]) {
      const entry = this.entries.get(pod);
      if (entry?.place !== place) continue;
      neighbours++;
      if (pod.revision !== revision || chosen.has(pod)) continue;
      entry.ranks ??= ranksOf(pod, this.cluster);
      if (!first || compareRanks(entry.ranks, first.ranks!) < 0) first = entry;
    }
    if (!first) return;
    const leader = { entry: first, ranks: first.ranks!.with(NEIGHBOURS, -neighbours) };
    leaders.splice(positionIn(leaders, leader.ranks), 0, leader);
    byPlace.set(place, leader);
  }
}
