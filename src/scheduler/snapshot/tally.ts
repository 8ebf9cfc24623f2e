import type { PodInfo } from "../node.ts";
import { NO_DOMAIN, type Topology } from "./topology.ts";

/** A tally's pods counted by domain. It stays current as pods are bound and unbound. */
export interface DomainCounts {
  topology: Topology;
  byDomain: Int32Array;
  total: number;
  /** Rises with every change. */
  changes: number;
}

/** The count in a node's domain. */
export function countAt({ topology, byDomain }: DomainCounts, slot: number): number {
  return byDomain[topology.domainOf[slot]!]!;
}

function adjust(counts: DomainCounts, { node }: PodInfo, change: number): void {
  const domain = node ? counts.topology.domainOf[node.slot]! : NO_DOMAIN;
  if (domain === NO_DOMAIN) return;
  counts.byDomain[domain]! += change;
  counts.total += change;
  counts.changes++;
}

/** Some set of bound pods, so that no decision has to look for them again. */
export class Tally {
  readonly pods = new Set<PodInfo>();
  private counts: DomainCounts[] = [];

  add(pod: PodInfo): void {
    this.pods.add(pod);
    for (const counts of this.counts) adjust(counts, pod, 1);
  }

  remove(pod: PodInfo): void {
    if (this.pods.delete(pod)) for (const counts of this.counts) adjust(counts, pod, -1);
  }

  countsIn(topology: Topology): DomainCounts | undefined {
    return this.counts.find((counts) => counts.topology === topology);
  }

  startCounting(topology: Topology): DomainCounts {
    const counts = { topology, byDomain: new Int32Array(topology.values.length), total: 0, changes: 0 };
    for (const pod of this.pods) adjust(counts, pod, 1);
    this.counts.push(counts);
    return counts;
  }

  stopCounting(topology: Topology): void {
    this.counts = this.counts.filter((counts) => counts.topology !== topology);
  }

  /** By name, so that an explanation does not depend on how the cluster was wound to its moment. */
  podsIn({ domainOf }: Topology, domain: number): PodInfo[] {
    if (domain === NO_DOMAIN) return [];
    const pods = [...this.pods].filter(({ node }) => node && domainOf[node.slot] === domain);
    return pods.sort((a, b) => (a.key < b.key ? -1 : 1));
  }
}
