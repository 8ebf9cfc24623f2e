// Sorts nodes into sets that a plan's plugins cannot tell apart. That is right while these hold:
//
// 1. A filter's or scorer's `reads` names every column, topology and count that it reads of a node. If one names
//    nothing, every node is a set of its own.
// 2. A column or topology is never written once it is made: the snapshot makes a new one. So the partition by them is
//    remembered by their identity.
// 3. Nodes of one domain share its count, so a count can part peers only where each node is its own domain. Such a
//    count changes only by a bind to or an unbind from that node, which `changedSlots` reports.
// 4. The notes on a `Peers` belong to the search in `metBy`, and mean nothing to any other. So plans can share them.
import type { Reader } from "./plugin.ts";
import type { Snapshot } from "./snapshot/snapshot.ts";
import { countAt, type DomainCounts } from "./snapshot/tally.ts";
import { NO_DOMAIN, type Topology } from "./snapshot/topology.ts";

/** Nodes that a plan's filters and scorers cannot tell apart, so that one of them can answer for all. */
export class Peers {
  /** The search that last met them. The fields below are its notes. */
  metBy: object | undefined = undefined;
  pass = false;
  /** The most node-local points among those that are feasible, or -1 if none is. */
  best = -1;
  win = false;
  private subsets: Map<number, Peers> | undefined = undefined;

  /** Those of them that have this value in the next reading. */
  with(value: number): Peers {
    this.subsets ??= new Map();
    let subset = this.subsets.get(value);
    if (!subset) {
      subset = new Peers();
      this.subsets.set(value, subset);
    }
    return subset;
  }
}

type Fixed = Float64Array | Topology;

/** Where each node is its own domain, the domain's number says nothing: only its count does. */
function valueAt(reading: Fixed, slot: number): number {
  if (reading instanceof Float64Array) return reading[slot]!;
  const domain = reading.domainOf[slot]!;
  return reading.oneNodeEach ? Number(domain !== NO_DOMAIN) : domain;
}

function variesByNode(reading: Fixed): boolean {
  return reading instanceof Float64Array || !(reading.oneNodeEach && reading.complete);
}

function partition(readings: readonly Fixed[], snapshot: Snapshot): Peers[] {
  const order = snapshot.searchOrder();
  const bySlot = new Array<Peers>(snapshot.slots).fill(new Peers());
  for (const reading of readings)
    for (let i = 0; i < order.length; i++) bySlot[order[i]!] = bySlot[order[i]!]!.with(valueAt(reading, order[i]!));
  return bySlot;
}

/** Sorts the nodes into peers by what the plugins read of them, and keeps that current as pods come and go. */
export class PeerIndex {
  /** Undefined for a node that is yet to be sorted by its counts. */
  readonly bySlot: (Peers | undefined)[];
  /** The same before any pod is counted, which plans share. */
  private readonly whenEmpty: readonly Peers[];
  /** Nodes that share a domain share its count, so only counts by node can part peers. */
  private readonly countsByNode: DomainCounts[] = [];
  private readonly changes: readonly number[];
  private changesSeen: number;

  constructor(readers: readonly Reader[], snapshot: Snapshot) {
    const readings = readers.every(({ reads }) => reads)
      ? readers.flatMap(({ reads = [] }) => reads)
      : [snapshot.slotNumbers()];
    const fixed = new Set<Fixed>();
    for (const reading of new Set(readings)) {
      const isCounts = "byDomain" in reading;
      if (isCounts && reading.topology.oneNodeEach) this.countsByNode.push(reading);
      fixed.add(isCounts ? reading.topology : reading);
    }
    const varying = [...fixed].filter(variesByNode);
    this.whenEmpty = snapshot.layoutMemo("peers", snapshot.keyOf(varying), () => partition(varying, snapshot));
    this.bySlot = this.whenEmpty.slice();
    this.changes = snapshot.changedSlots;
    this.changesSeen = this.changes.length;
    for (const counts of this.countsByNode) if (counts.total > 0) forgetOccupied(this.bySlot, counts);
  }

  /** Forgets the nodes whose pods have changed. */
  catchUp(): void {
    while (this.changesSeen < this.changes.length) this.bySlot[this.changes[this.changesSeen++]!] = undefined;
  }

  sort(slot: number): Peers {
    let peers = this.whenEmpty[slot]!;
    for (let i = 0; i < this.countsByNode.length; i++) peers = peers.with(countAt(this.countsByNode[i]!, slot));
    this.bySlot[slot] = peers;
    return peers;
  }
}

function forgetOccupied(bySlot: (Peers | undefined)[], { topology: { domainOf }, byDomain }: DomainCounts): void {
  for (let slot = 0; slot < domainOf.length; slot++) if (byDomain[domainOf[slot]!] !== 0) bySlot[slot] = undefined;
}
