import { ensure, groupBy } from "../../model/collections.ts";
import type { Requirement } from "../../model/pod.ts";
import { labelOf } from "../../model/selector.ts";
import type { NodeState } from "../../model/timeline.ts";
import { UndoLog } from "../../model/undo-log.ts";
import type { PodInfo } from "../node.ts";
import { type NodeInfo, regionOf, zoneKeyOf, zoneOf } from "../node.ts";
import type { PodQuery } from "../pod.ts";
import { ANY_FAILURE_DOMAIN } from "../terms.ts";
import type { Claim } from "./claims.ts";
import { PodIndex } from "./pod-index.ts";
import { QueryIndex } from "./query-index.ts";
import type { DomainCounts, Tally } from "./tally.ts";
import { type Topology, topologyOf } from "./topology.ts";

/** One resource, by slot. */
export interface ResourceColumns {
  allocatable: Float64Array;
  requested: Float64Array;
  nonZeroRequested: Float64Array;
}

type Counting = [Tally, Topology];

/** Numbers kept in derived columns before they are all dropped, which bounds memory at any number of workloads. */
const MOST_DERIVED = 8_000_000;

function widened(column: Float64Array, length: number): Float64Array {
  const wider = new Float64Array(length);
  wider.set(column);
  return wider;
}

type NumberOf = (node: NodeInfo) => number | boolean;

function columnOf(nodes: readonly NodeInfo[], slots: number, numberOf: NumberOf): Float64Array | null {
  let column: Float64Array | null = null;
  for (const node of nodes) {
    const value = Number(numberOf(node));
    if (value === 0) continue;
    column ??= new Float64Array(slots);
    column[node.slot] = value;
  }
  return column;
}

function domainValueOf({ name, labels }: NodeState, key: string): string | undefined {
  return key === ANY_FAILURE_DOMAIN ? (regionOf(labels) ?? zoneOf(labels) ?? name) : labelOf(labels, key);
}

/** The cluster as the scheduler sees it. Plugins know a node by its slot, an index into typed columns. */
export class Snapshot {
  /** It saves the claims and the order of each node's pods. The rest is wound back by the run's events. */
  readonly undo = new UndoLog();
  readonly pods = new PodIndex();
  readonly services = new QueryIndex<{ query: PodQuery; selector: Requirement[] }>();
  readonly claims = new Map<string, Claim>();
  /** Rises with every change. */
  generation = 0;
  /** The length of every column. */
  slots = 8;
  /** Rises whenever the columns and counts that were handed out stop being kept up. */
  derivedGeneration = 0;
  /** The slot of each pod that has been bound or unbound in this `derivedGeneration`. */
  changedSlots: number[] = [];

  private readonly nodesBySlot: NodeInfo[] = [];
  private readonly nodesByName = new Map<string, NodeInfo>();
  private readonly freeSlots: number[] = [];
  private readonly resources = new Map<string, ResourceColumns>();
  private readonly podsByPriority = new Map<number, number>();
  private readonly derived = new Map<string, Map<string, unknown>>();
  private readonly derivedFromLayout = new Map<string, Map<string, unknown>>();
  private layoutSize = 0;
  /** What tallies are counting. Most of it depends on the layout alone, and is kept as long. */
  private readonly counting = { byLayout: [] as Counting[], byTaints: [] as Counting[] };
  private countedSize = 0;
  private derivedSize = 0;
  private readonly ids = new WeakMap<object, number>();
  private idsGiven = 0;

  private readonly emptyColumns = (): ResourceColumns => ({
    allocatable: new Float64Array(this.slots),
    requested: new Float64Array(this.slots),
    nonZeroRequested: new Float64Array(this.slots),
  });

  constructor() {
    this.undo.skip(this);
  }

  addNode(node: NodeInfo): void {
    node.slot = this.freeSlots.pop() ?? this.nodesBySlot.length;
    if (node.slot === this.slots) this.widen();
    this.nodesBySlot[node.slot] = node;
    this.nodesByName.set(node.state.name, node);
    node.allocatable.forEach((amount, name) => {
      this.resource(name).allocatable[node.slot] = amount;
    });
    this.nodesChanged();
  }

  /** Its pods must be unbound first. */
  removeNode(node: NodeInfo): void {
    for (const name of node.allocatable.keys()) this.resource(name).allocatable[node.slot] = 0;
    this.nodesByName.delete(node.state.name);
    this.freeSlots.push(node.slot);
    this.nodesChanged();
  }

  updateNode(node: NodeInfo, state: NodeState): void {
    const keepsLayout = state.labels === node.state.labels;
    node.state = state;
    this.nodesChanged(keepsLayout);
  }

  bind(pod: PodInfo, node: NodeInfo): void {
    pod.node = node;
    this.undo.saveMembers(node.pods);
    node.pods.push(pod);
    this.pods.add(pod);
    for (const { key } of pod.template.claims) this.claim(key).users.add(pod);
    this.account(pod, node, 1);
  }

  unbind(pod: PodInfo): void {
    const { node } = pod;
    if (!node) return;
    this.account(pod, node, -1);
    for (const { key } of pod.template.claims) this.claim(key).users.delete(pod);
    this.pods.remove(pod);
    this.undo.saveMembers(node.pods);
    node.pods.splice(node.pods.lastIndexOf(pod), 1);
    pod.node = undefined;
  }

  node(slot: number): NodeInfo {
    return this.nodesBySlot[slot]!;
  }

  nodeNamed(name: string): NodeInfo | undefined {
    return this.nodesByName.get(name);
  }

  nodeCount(): number {
    return this.nodesByName.size;
  }

  /** In order of arrival. */
  nodes(): readonly NodeInfo[] {
    return this.layoutMemo("nodes", "", () => [...this.nodesByName.values()].sort((a, b) => a.index - b.index));
  }

  /** The slots in the order the scheduler searches them: one node from each zone in turn. */
  searchOrder(): Int32Array {
    return this.layoutMemo("searchOrder", "", () => {
      const order: number[] = [];
      let zones = [...groupBy(this.nodes(), ({ state }) => zoneKeyOf(state.labels)).values()];
      for (let turn = 0; zones.length > 0; turn++) {
        for (const nodes of zones) order.push(nodes[turn]!.slot);
        zones = zones.filter((nodes) => nodes.length > turn + 1);
      }
      return Int32Array.from(order);
    });
  }

  resource(name: string): ResourceColumns {
    return ensure(this.resources, name, this.emptyColumns);
  }

  claim(key: string): Claim {
    if (!this.claims.has(key)) this.undo.set(this.claims, key, { users: new Set<PodInfo>() });
    const claim = this.claims.get(key)!;
    this.undo.save(claim);
    return claim;
  }

  hasPodBelow(priority: number): boolean {
    for (const [other, count] of this.podsByPriority) if (other < priority && count > 0) return true;
    return false;
  }

  topology(key: string): Topology {
    return this.layoutMemo("topology", key, () =>
      topologyOf(this.nodes(), this.slots, ({ state }) => domainValueOf(state, key)),
    );
  }

  /** Each node as a domain of its own; with a key, each node that has that label. */
  nodeTopology(key = ""): Topology {
    const nameOf = ({ state }: NodeInfo): string | undefined =>
      key && labelOf(state.labels, key) === undefined ? undefined : state.name;
    return this.layoutMemo("nodeTopology", key, () => topologyOf(this.nodes(), this.slots, nameOf));
  }

  counts(tally: Tally, topology: Topology): DomainCounts {
    const known = tally.countsIn(topology);
    if (known) return known;
    if (this.countedSize > MOST_DERIVED) this.dropCounts();
    if (topology.followsTaints) this.reserve(topology.values.length);
    else this.countedSize += topology.values.length;
    this.counting[topology.followsTaints ? "byTaints" : "byLayout"].push([tally, topology]);
    return tally.startCounting(topology);
  }

  /** Remembers what depends on the nodes alone, until one changes. A topic always holds one type. */
  memo<Value>(topic: string, key: string, compute: () => Value): Value {
    const known = this.derived.get(topic)?.get(key);
    if (known !== undefined) return known as Value;
    this.reserve(this.slots);
    const value = compute();
    ensure(this.derived, topic, () => new Map()).set(key, value);
    return value;
  }

  /**
   * The same for what depends only on the layout: which nodes there are, with their labels and images. It outlasts a
   * taint, a cordon and an outage, which is what keeps a trial's cost apart from the cluster's size.
   */
  layoutMemo<Value>(topic: string, key: string, compute: () => Value): Value {
    const known = this.derivedFromLayout.get(topic)?.get(key);
    if (known !== undefined) return known as Value;
    if (this.layoutSize > MOST_DERIVED) this.nodesChanged();
    const value = compute();
    this.layoutSize += value === null ? 1 : this.slots;
    ensure(this.derivedFromLayout, topic, () => new Map()).set(key, value);
    return value;
  }

  /** In most clusters they are few. */
  taintedNodes(): readonly NodeInfo[] {
    return this.memo("taintedNodes", "", () => this.nodes().filter(({ state }) => state.taints.length > 0));
  }

  /** A key for `memo` that stands for these very objects. */
  keyOf(objects: readonly object[]): string {
    return objects.map((object) => ensure(this.ids, object, () => this.idsGiven++)).join();
  }

  /** A column in which no two nodes agree. */
  slotNumbers(): Float64Array {
    return this.layoutMemo("slotNumbers", "", () => new Float64Array(this.slots).map((_, slot) => slot));
  }

  /** A remembered number for each slot, or null if all are 0. It is 0 for a node that is not `among` those given. */
  column(topic: string, key: string, numberOf: NumberOf, among = this.nodes()): Float64Array | null {
    return this.memo(topic, key, () => columnOf(among, this.slots, numberOf));
  }

  /** The same for a number that depends only on the layout. */
  layoutColumn(topic: string, key: string, numberOf: NumberOf): Float64Array | null {
    return this.layoutMemo(topic, key, () => columnOf(this.nodes(), this.slots, numberOf));
  }

  private account({ template }: PodInfo, { slot }: NodeInfo, sign: number): void {
    this.generation++;
    this.changedSlots.push(slot);
    this.derivedSize++;
    template.requests.forEach((amount, name) => {
      this.resource(name).requested[slot]! += sign * amount;
    });
    template.nonZeroRequests.forEach((amount, name) => {
      this.resource(name).nonZeroRequested[slot]! += sign * amount;
    });
    this.resource("pods").requested[slot]! += sign;
    this.podsByPriority.set(template.priority, (this.podsByPriority.get(template.priority) ?? 0) + sign);
  }

  private widen(): void {
    this.slots = Math.ceil(this.slots * 1.5);
    for (const columns of this.resources.values())
      for (const name of ["allocatable", "requested", "nonZeroRequested"] as const)
        columns[name] = widened(columns[name], this.slots);
  }

  private nodesChanged(keepsLayout = false): void {
    this.generation++;
    if (!keepsLayout && this.layoutSize > 0) {
      this.derivedFromLayout.clear();
      this.layoutSize = 0;
      this.dropCounts();
    }
    if (this.derivedSize > 0) this.dropDerived();
  }

  private reserve(size: number): void {
    if (this.derivedSize > MOST_DERIVED) this.dropDerived();
    this.derivedSize += size;
  }

  private dropCounts(): void {
    for (const [tally, topology] of this.counting.byLayout.splice(0)) tally.stopCounting(topology);
    this.countedSize = 0;
    this.dropDerived();
  }

  private dropDerived(): void {
    this.derivedGeneration++;
    this.derived.clear();
    for (const [tally, topology] of this.counting.byTaints.splice(0)) tally.stopCounting(topology);
    this.changedSlots = [];
    this.derivedSize = 0;
  }
}
